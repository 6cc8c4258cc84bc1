// The objects that a cluster has before the manifests are applied, as a chart can ask about them.
import {
  addTo,
  Cluster,
  type ClusterOptions,
  ensure,
  groupOf,
  KindLoader,
  mapAt,
  type TypeMeta,
} from "@kubekinds/cluster/internal";
import {
  findManifests,
  type InputText,
  type Manifest,
  requestOf,
  type Variables,
} from "@kubekinds/repository/internal";
import { applyRepairs, type Fields, type Repair } from "@kubekinds/runtime/internal";
import type { KindWithFacts } from "@kubekinds/runtime/internal/updates";
import { LOADERS } from "../../../generated/loaders.js";

const contentOf = ({ data, spec }: Fields): string => JSON.stringify(data ?? spec);

export class ExistingObjects {
  readonly #kinds: KindLoader = new KindLoader({ loaders: LOADERS, sources: [] });
  readonly #stored: Map<string, Promise<Fields[][]>> = new Map();
  readonly #types: Map<string, TypeMeta[]> = new Map();
  #releases: Set<string> | undefined;

  /** Of two namesakes among the `texts`, the later counts. */
  constructor(
    private readonly texts: readonly InputText[],
    private readonly kubernetesVersion: string,
    private readonly variables: Variables | undefined,
  ) {}

  /** A cluster that has an object serves its kind. */
  typesIn(group: string): TypeMeta[] {
    return ensure(this.#types, group, () =>
      [...this.#manifests((text) => text.includes(`${group}/`))]
        .map(({ reference }) => reference as TypeMeta)
        .filter(({ apiVersion }) => groupOf(apiVersion) === group),
    );
  }

  /** Helm marks the objects that it installs. */
  hasRelease(name: string, namespace: string): boolean {
    this.#releases ??= new Set(
      Array.from(
        this.#manifests((text) => text.includes("meta.helm.sh/")),
        (manifest) => {
          const marks = mapAt(manifest.read(), "metadata", "annotations");
          return JSON.stringify([marks["meta.helm.sh/release-name"], marks["meta.helm.sh/release-namespace"]]);
        },
      ),
    );
    return this.#releases.has(JSON.stringify([name, namespace]));
  }

  /** With their defaults. Of namesakes, as a repository has for each of its clusters, one that `ownText` has is taken. */
  async ofKinds(kinds: readonly string[] | undefined, standIn: string, ownText: string | undefined): Promise<Fields[]> {
    const all = await ensure(this.#stored, String(kinds), () => this.#store(kinds, standIn));
    const texts = ownText && all.some((namesakes) => namesakes.length > 1) ? [{ name: "", text: ownText }] : [];
    const own = await new ExistingObjects(texts, this.kubernetesVersion, undefined).#store(kinds, standIn);
    const contents = new Set(own.flat().map(contentOf));
    const isOwn = (object: Fields): boolean => contents.size > 0 && contents.has(contentOf(object));
    return all.map((namesakes) => namesakes.findLast(isOwn) ?? (namesakes.at(-1) as Fields));
  }

  *#manifests(mentions: (text: string) => boolean): Generator<Manifest> {
    for (const input of this.texts.filter(({ unread, text }) => !unread && mentions(text)))
      for (const manifest of findManifests(input)) {
        const { apiVersion, kind, name } = manifest.reference;
        if (apiVersion && kind && name && !manifest.skipped && !input.sendingOf?.(manifest).omission) yield manifest;
      }
  }

  async #store(kinds: readonly string[] | undefined, standIn: string): Promise<Fields[][]> {
    const options = { kubernetesVersion: this.kubernetesVersion, level: "schema" } as ClusterOptions;
    const byName = new Map<string, Fields[]>();
    for (const manifest of this.#manifests((text) => kinds?.some((kind) => text.includes(kind)) ?? true)) {
      const { apiVersion, kind } = manifest.reference as TypeMeta;
      if (kinds?.includes(kind) === false) continue;
      const request = requestOf(manifest, this.variables);
      const repairs = (request.unknowns ?? []).map(
        ({ path }): Repair => [path, kind === "Secret" && path[0] === "data" ? btoa(standIn) : standIn],
      );
      const written = applyRepairs(request.read(), repairs) as Fields;
      await this.#kinds.load(written);
      await this.#kinds.loadStrategy(written);
      const cluster = new Cluster(this.#kinds, options);
      const object = cluster.conclude(cluster.send({ read: () => written })).stored() ?? written;
      const { name, namespace: given = manifest.input.sendingOf?.(manifest).namespace } = mapAt(written, "metadata");
      const facts = (this.#kinds.definitionOf(written) as KindWithFacts | undefined)?.["~facts"];
      const namespace = facts && !facts.namespaced ? undefined : given;
      const metadata = { ...mapAt(object, "metadata"), name: String(name), namespace };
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
