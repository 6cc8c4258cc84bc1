// What charts see of the cluster: its APIs, the objects that it has, and the releases that are installed.
import { addTo, ensure, type KindSource, type TypeMeta } from "@kubekinds/cluster/internal";
import { CrdDocuments, type InputText, type Variables } from "@kubekinds/repository/internal";
import type { ChartCluster, Installed, ReleaseName } from "@kubekinds/repository/internal/deployers";
import { NEWEST_RELEASE } from "@kubekinds/runtime/internal";
import type { Settings } from "../options/settings.js";
import { builtInApis, isOfKubernetes } from "./built-in-apis.js";
import { ExistingObjects } from "./existing-objects.js";
import { kindSources } from "./kind-sources.js";

/** What the cluster has before the manifests are applied. Both are already rendered. */
export interface Existing {
  context: readonly InputText[];
  earlier: readonly InputText[];
}

/** A chart may bring CRDs only if another's are there, but such chains are short. */
const MAX_PASSES = 4;

const nameOf = ({ name, namespace, chartName }: ReleaseName): string => JSON.stringify([name, namespace, chartName]);
const keyOf = (release: ReleaseName): string => JSON.stringify([nameOf(release), release.place, release.values]);
const namesOf = ({ apiVersion, kind }: TypeMeta): string[] => [apiVersion, `${apiVersion}/${kind}`];

/** The nearest by the ends of their paths, and among those by the values that they share. */
function nearest(earlier: readonly Installed[], { place, values }: ReleaseName): Installed | undefined {
  const given = new Set(values);
  const scores = earlier.map((other) => {
    let common = 0;
    while (common < place.length && place.at(-1 - common) === other.place.at(-1 - common)) common++;
    const shared = other.values.filter((value) => given.has(value)).length;
    return common + shared / (1 + values.length + other.values.length - shared);
  });
  return earlier[scores.indexOf(Math.max(...scores))];
}

/** Gives the kinds of a group that the texts would install. */
function crdsAmong(texts: readonly InputText[]): (group: string) => TypeMeta[] {
  let documents: CrdDocuments | undefined;
  const listed = new Map<string, TypeMeta[]>();
  return (group) => {
    if (!documents) {
      documents = new CrdDocuments({ strict: false });
      for (const text of texts) if (!text.unread && text.omission?.isLoss !== false) documents.add(text);
    }
    const source = documents;
    return ensure(listed, group, () => source.listGroup(group));
  };
}

/** One for a run, so that today's releases are upgrades of the earlier ones. */
export class ChartClusters {
  readonly #release: number;
  readonly #version: string;
  readonly #installed: Map<string, Installed[]> = new Map();
  #builtIn: Promise<TypeMeta[]> | undefined;
  #given: Promise<KindSource[]> | undefined;

  constructor(
    private readonly settings: Settings,
    private readonly variables: Variables | undefined,
  ) {
    const [, minor = NEWEST_RELEASE, rest = ".0"] = /^v?1\.(\d+)(\.\d.*)?/.exec(settings.kubernetesVersion ?? "") ?? [];
    this.#release = Number(minor);
    this.#version = `v1.${minor}${rest}`;
  }

  /** Which CRDs a repository installs is known once it is rendered. If a chart asked for one of them, that is done again. */
  async render(
    written: readonly InputText[],
    { context, earlier }: Existing,
    pass: (cluster: ChartCluster) => Promise<InputText[]>,
  ): Promise<InputText[]> {
    const objectsOf = (texts: readonly InputText[]): ExistingObjects =>
      new ExistingObjects(texts, `1.${this.#release}`, this.variables);
    const [existing, present] = [objectsOf([...earlier, ...context]), objectsOf(context)];
    const storedCrds = crdsAmong([...earlier, ...context]);
    const outcomes: ChartCluster["outcomes"] = new Map();
    const noted = new Map<string, Installed>();
    let ownCrds = crdsAmong(written);

    const customApis = async (groups: readonly string[], release: ReleaseName): Promise<string[]> => {
      const sources = await this.#givenKinds();
      // A release's templates are applied after they are rendered.
      const late = noted.get(keyOf(release))?.templatedKinds ?? [];
      const types = groups
        .filter((group) => !isOfKubernetes(`${group}/v1`))
        .flatMap((group) => [
          ...sources.flatMap((source) => source.listGroup?.(group) ?? []),
          ...storedCrds(group),
          ...present.typesIn(group),
          ...ownCrds(group).filter(({ apiVersion, kind }) => !late.includes(`${apiVersion}/${kind}`)),
        ]);
      return [...new Set(types.flatMap(namesOf))].sort();
    };

    for (let passes = 1; ; passes++) {
      const asked: (() => Promise<boolean>)[] = [];
      const rendered = await pass({
        kubernetesVersion: this.#version,
        outcomes,
        apiVersions: async (groups, release) => {
          const custom = await customApis(groups, release);
          asked.push(async () => String(await customApis(groups, release)) !== String(custom));
          this.#builtIn ??= builtInApis(this.#release, this.settings.featureGates);
          return [...new Set((await this.#builtIn).flatMap(namesOf)), ...custom];
        },
        objects: (kinds, standIn, own) => existing.ofKinds(kinds, standIn, own?.text),
        installed: (release) =>
          nearest(this.#installed.get(nameOf(release)) ?? [], release) ??
          (existing.hasRelease(release.name, release.namespace ?? "default")
            ? { ...release, text: "", templatedKinds: [] }
            : undefined),
        note: (release) => noted.set(keyOf(release), release),
      });
      ownCrds = crdsAmong(rendered);
      const changes = await Promise.all(asked.map((hasChanged) => hasChanged()));
      if (changes.includes(true) && passes < MAX_PASSES) continue;
      for (const release of noted.values()) addTo(this.#installed, nameOf(release), release);
      return rendered;
    }
  }

  /** Those of --crd and the lock. */
  #givenKinds(): Promise<KindSource[]> {
    // Standard input can be read only once, and the run needs it later.
    const crd = this.settings.crd.filter((path) => path !== "-");
    this.#given ??= kindSources({ ...this.settings, schemaLocation: [], crd }, [], []).then((sourcesFor) =>
      sourcesFor(),
    );
    return this.#given;
  }
}
