// What charts see of the cluster: its APIs, the objects that it has, and the releases that are installed.
import {
  addTo,
  Cluster,
  type ClusterOptions,
  ensure,
  groupOf,
  KindLoader,
  type KindSource,
  mapAt,
  type TypeMeta,
} from "@kubekinds/cluster/internal";
import { CrdDocuments, findManifests, type InputText, type Manifest, requestOf } from "@kubekinds/repository/internal";
import type { ChartCluster, Installed, ReleaseName } from "@kubekinds/repository/internal/deployers";
import { applyRepairs, type Fields, NEWEST_RELEASE, type Repair } from "@kubekinds/runtime/internal";
import type { KindWithFacts } from "@kubekinds/runtime/internal/updates";
import { LOADERS } from "../../../generated/loaders.js";
import type { Settings } from "../options/settings.js";
import { builtInApis, isOfKubernetes } from "./built-in-apis.js";
import { kindSources } from "./kind-sources.js";

/** What the cluster has before the manifests are applied. Both are already rendered. */
export interface Existing {
  context: readonly InputText[];
  earlier: readonly InputText[];
}

/** A chart may bring CRDs only if another's are there, but such chains are short. */
const MAX_PASSES = 4;

const idOf = ({ name, namespace, chartName }: ReleaseName): string => JSON.stringify([name, namespace, chartName]);
const namesOf = ({ apiVersion, kind }: TypeMeta): string[] => [apiVersion, `${apiVersion}/${kind}`];

function commonEnd(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.at(-1 - length) === b.at(-1 - length)) length++;
  return length;
}

function crdsAmong(texts: readonly InputText[]): KindSource {
  const documents = new CrdDocuments({ strict: false });
  for (const text of texts) if (!text.unread && text.omission?.isLoss !== false) documents.add(text);
  const listed = new Map<string, TypeMeta[]>();
  return { find: async () => undefined, listGroup: (group) => ensure(listed, group, () => documents.listGroup(group)) };
}

function* manifestsIn(texts: readonly InputText[], mentions: (text: string) => boolean): Generator<Manifest> {
  for (const input of texts.filter(({ unread, text }) => !unread && mentions(text)))
    for (const manifest of findManifests(input)) if (manifest.hasValue && !manifest.skipped) yield manifest;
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
    private readonly variables: Readonly<Record<string, string>> | undefined,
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
    const existing = [...context, ...earlier];
    const stored = crdsAmong(existing);
    const outcomes: ChartCluster["outcomes"] = new Map();
    const found = new Map<string, Promise<Fields[][]>>();
    const noted = new Map<string, Installed>();
    let own = crdsAmong(written);
    const customApis = async (groups: readonly string[], release: ReleaseName): Promise<string[]> => {
      const { settings } = this;
      // Standard input can be read only once, and the run needs it later.
      const reduced = { ...settings, schemaLocation: [], crd: settings.crd.filter((path) => path !== "-") };
      this.#given ??= kindSources(reduced, [], []).then((sourcesFor) => sourcesFor());
      const given = [stored, ...(await this.#given)];
      // A release's templates are applied after they are rendered.
      const late = noted.get(idOf(release) + release.place)?.templatedKinds ?? [];
      const custom = groups.filter((group) => !isOfKubernetes(`${group}/v1`));
      const types = custom.flatMap((group) => [
        ...given.flatMap((source) => source.listGroup?.(group) ?? []),
        ...(own.listGroup?.(group) ?? []).filter(({ apiVersion, kind }) => !late.includes(`${apiVersion}/${kind}`)),
      ]);
      // A cluster that has an object serves its kind.
      for (const { reference } of manifestsIn(context, (text) => custom.some((group) => text.includes(`${group}/`))))
        if (custom.includes(groupOf(reference.apiVersion ?? ""))) types.push(reference as TypeMeta);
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
        objects: async (kinds, standIn, installed) => {
          const all = await ensure(found, String(kinds), () => this.#stored(context, earlier, kinds, standIn));
          const mine = all.some((namesakes) => namesakes.length > 1) && installed;
          const preferred = mine
            ? (await this.#stored([], [{ name: "", text: mine.text }], kinds, standIn)).flat()
            : [];
          const isOwn = (object: Fields): boolean =>
            preferred.some(
              (each) => JSON.stringify(each.data ?? each.spec) === JSON.stringify(object.data ?? object.spec),
            );
          return all.map((namesakes) => namesakes.findLast(isOwn) ?? (namesakes.at(-1) as Fields));
        },
        installed: (release) => this.#find(release, existing),
        note: (release) => noted.set(idOf(release) + release.place, release),
      });
      own = crdsAmong(asked.length > 0 ? rendered : []);
      const changes = await Promise.all(asked.map((hasChanged) => hasChanged()));
      if (changes.includes(true) && passes < MAX_PASSES) continue;
      for (const release of noted.values()) addTo(this.#installed, idOf(release), release);
      return rendered;
    }
  }

  #find(release: ReleaseName, existing: readonly InputText[]): Installed | undefined {
    const nearness = ({ place }: Installed): number => commonEnd(place, release.place);
    const [nearest] = (this.#installed.get(idOf(release)) ?? []).toSorted((a, b) => nearness(b) - nearness(a));
    if (nearest) return nearest;
    const { name, namespace = "default" } = release;
    for (const manifest of manifestsIn(existing, (text) => text.includes("meta.helm.sh/") && text.includes(name))) {
      const marks = mapAt(manifest.read(), "metadata", "annotations");
      if (marks["meta.helm.sh/release-name"] === name && marks["meta.helm.sh/release-namespace"] === namespace)
        return { ...release, text: "", templatedKinds: [] };
    }
    return undefined;
  }

  /** The objects of these kinds with their defaults, each among its namesakes. The context's come last. */
  async #stored(
    context: readonly InputText[],
    earlier: readonly InputText[],
    kinds: readonly string[] | undefined,
    standIn: string,
  ): Promise<Fields[][]> {
    const loader = new KindLoader({ loaders: LOADERS, sources: [] });
    const options = { kubernetesVersion: `1.${this.#release}`, level: "schema" } as ClusterOptions;
    const byName = new Map<string, Fields[]>();
    const mentions = (text: string): boolean => kinds?.some((kind) => text.includes(kind)) ?? true;
    for (const manifest of manifestsIn([...earlier, ...context], mentions)) {
      const { apiVersion, kind, name } = manifest.reference;
      if (!apiVersion || !kind || !name || kinds?.includes(kind) === false) continue;
      const request = requestOf(manifest, this.variables);
      const repairs = (request.unknowns ?? []).map(
        ({ path }): Repair => [path, kind === "Secret" && path[0] === "data" ? btoa(standIn) : standIn],
      );
      const written = applyRepairs(request.read(), repairs) as Fields;
      await loader.load(written);
      await loader.loadStrategy(written);
      const cluster = new Cluster(loader, options);
      const object = cluster.conclude(cluster.send({ read: () => written })).stored() ?? written;
      const given = mapAt(written, "metadata").namespace ?? manifest.input.sendingOf?.(manifest).namespace;
      const namespace =
        (loader.definitionOf(written) as KindWithFacts | undefined)?.["~facts"].namespaced === false
          ? undefined
          : given;
      const metadata = { ...mapAt(object, "metadata"), namespace };
      addTo(byName, JSON.stringify([groupOf(apiVersion), kind, namespace, name]), {
        ...object,
        apiVersion,
        kind,
        metadata,
      });
    }
    return [...byName.values()];
  }
}
