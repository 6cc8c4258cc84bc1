// A repository while it is being generated, and the manifests that it is filled with.
import { toYaml } from "@kubekinds/yaml";
import type { Random } from "../../../explore/random.js";
import type { JsonObject } from "../../../json.js";

/** The options of a source. A field that is undefined is not written. */
export type Options = Record<string, unknown>;

export class Draft {
  readonly files: Record<string, string> = {};
  /** The data of argocd-cm, if the repository has that. */
  settings: Record<string, string> | undefined;
  #isMistakeMade: boolean = false;
  #names: number = 0;

  constructor(
    readonly random: Random,
    readonly mistake: string | undefined,
  ) {}

  /** True once, if this is the repository's mistake. */
  errs(mistake: string): boolean {
    if (this.#isMistakeMade || mistake !== this.mistake) return false;
    this.#isMistakeMade = true;
    return true;
  }

  one<T>(...items: T[]): T {
    return this.random.pick(items) as T;
  }

  maybe<T>(probability: number, value: T): T | undefined {
    return this.random.chance(probability) ? value : undefined;
  }

  /** About half of them, in any order. */
  some<T>(...items: T[]): T[] {
    const drawn = items.map((item) => ({ item, rank: this.random.fraction() }));
    return drawn
      .filter(({ rank }) => rank < 0.5)
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
  }

  name(): string {
    return `${this.one("web", "api", "cart", "queue", "search")}-${++this.#names}`;
  }

  /** As people save a file. */
  write(path: string, ...documents: unknown[]): void {
    const texts = documents.map((document) =>
      typeof document === "string" ? document : toYaml(JSON.parse(JSON.stringify(document))),
    );
    const text = this.one("", "", "---\n", "# Reviewed\n") + texts.join(this.one("---\n", "---\n# Next\n---\n"));
    const ended = this.random.chance(0.1) ? text.replaceAll("\n", "\r\n") : text;
    this.files[path] = (this.maybe(0.05, "\uFEFF") ?? "") + ended;
  }

  object(name: string = this.name()): JsonObject {
    const metadata = { name, ...this.maybe(0.2, { namespace: "shared" }), ...this.maybe(0.3, { labels: { a: "b" } }) };
    return this.one<JsonObject>(
      { apiVersion: "v1", kind: "ConfigMap", metadata, data: { mode: this.one("on", "1", "a: b\nc\n", "$HOME") } },
      { apiVersion: "v1", kind: "Service", metadata, spec: { selector: { app: name }, ports: [{ port: 80 }] } },
      { apiVersion: "v1", kind: "ServiceAccount", metadata },
      { apiVersion: "rbac.authorization.k8s.io/v1", kind: "ClusterRole", metadata: { name }, rules: [] },
      deployment(name, "registry.example.test/web:1"),
    );
  }
}

export function deployment(name: string, ...images: string[]): JsonObject {
  const containers = images.map((image, index) => ({ name: `c${index}`, image }));
  const template = { metadata: { labels: { app: name } }, spec: { containers } };
  const spec = { replicas: 1, selector: { matchLabels: { app: name } }, template };
  return { apiVersion: "apps/v1", kind: "Deployment", metadata: { name }, spec };
}
