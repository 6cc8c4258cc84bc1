// A registry for callers that can wait. It imports only the code that their requests need, and takes further kinds from
// sources such as files. The cluster never waits, so each `load` comes before the step that needs it.

import type { Kind } from "@kubekinds/runtime";
import type { Fields, Outline } from "@kubekinds/runtime/internal";
import type { KindWithFacts } from "@kubekinds/runtime/internal/updates";
import { POLICIES } from "./digest.js";
import { KindRegistry, packageOf, type TypeMeta, typeOf } from "./kinds/registry.js";
import { ensure, groupOf } from "./store/identity.js";
import type { Store } from "./store/store.js";
import { isTemplate, objectsOfTemplate } from "./templates/parameters.js";

/** Knows kinds besides the shipped ones. It is asked once for each apiVersion and kind. */
export interface KindSource {
  /** Undefined passes the question on to the next source. Null says that the kind's CRD does not serve the version. */
  find(type: TypeMeta): Promise<Kind | null | undefined>;
  /** What it knows in a group, if it can tell. It is asked only when no source has a kind, to suggest another. */
  listGroup?(group: string): TypeMeta[];
}

export interface LoaderOptions {
  /** By package, what imports its main entry and its `/internal/updates`. */
  loaders: Record<"groups" | "updates", Record<string, () => Promise<object>>>;
  given?: readonly Kind[] | undefined;
  /** The first that knows a kind wins, even over a shipped one. */
  sources: readonly KindSource[];
  howToAdd?: ((type: TypeMeta, others: readonly TypeMeta[]) => Promise<string>) | undefined;
}

const POD: TypeMeta = { apiVersion: "v1", kind: "Pod" };

const embeddedPackages: WeakMap<object, string[]> = new WeakMap();

/** Those whose types an outline refers to, as in `core-v1#PodSpec`. The structure of metadata is always at hand. */
function packagesIn({ ref = "", copy, items, values, fields = {} }: Outline): string[] {
  const [name, type] = ref.split("#");
  const inner = [copy, items, values, ...Object.values(fields)].flatMap((each) => (each ? packagesIn(each) : []));
  return name && type && type !== "ObjectMeta" ? [name, ...inner] : inner;
}

function packagesEmbeddedIn(kind: Kind | undefined): string[] {
  const outlines = (kind as Partial<KindWithFacts> | undefined)?.["~facts"]?.outlines;
  return outlines ? ensure(embeddedPackages, outlines, () => [...new Set(packagesIn({ fields: outlines }))]) : [];
}

export class KindLoader extends KindRegistry {
  readonly #options: LoaderOptions;

  constructor(options: LoaderOptions) {
    super({ groups: {}, updates: {} }, options.given);
    this.#options = options;
  }

  /** What it takes to judge the creation of an object. */
  async load(object: unknown): Promise<void> {
    const type = typeOf(object);
    if (!type) return;
    if (!this.lookups.get(type.apiVersion)?.has(type.kind)) await this.#loadType(type);
    if (!isTemplate(type)) return;
    // A Template's labels are checked on a Pod.
    for (const { value } of [{ value: POD }, ...objectsOfTemplate(object as Fields)]) await this.load(value);
  }

  /** What it takes besides to judge a change, or to give the stored form. */
  async loadStrategy(object: unknown): Promise<void> {
    this.modules.strategies ??= await import("./strategies.js");
    const type = typeOf(object);
    for (const name of type ? [packageOf(type), ...packagesEmbeddedIn(this.definitionOf(type))] : [])
      await this.#import("updates", name);
  }

  /** What it takes besides to judge a write to /status. */
  async loadStatuses(): Promise<void> {
    this.modules.statuses ??= await import("./status/index.js");
  }

  /** What it takes to admit the members of a store. */
  async loadAdmission(store: Store): Promise<void> {
    if (!store.needsAdmission) return;
    this.modules.admission ??= await import("./admission/sets.js");
    // The built-in plugins read only core kinds. A policy may look at any, and take any for its parameters.
    const types = [POD];
    if (POLICIES.some((groupKind) => store.revisionOf(groupKind) > 0)) {
      this.modules.policies ??= await import("./admission/policies/index.js");
      types.push(...this.modules.policies.typesReadByPolicies(store));
    }
    for (const type of types) {
      await this.load(type);
      await this.loadStrategy(type);
    }
  }

  async #loadType(type: TypeMeta): Promise<void> {
    const { sources, howToAdd } = this.#options;
    let definition: Kind | null | undefined = this.givenKind(type);
    for (const source of sources) if (definition === undefined) definition = await source.find(type);
    await this.#import("groups", packageOf(type));
    const lookup = definition ? { definition, others: [] } : this.find(type, definition === null);
    if (lookup.definition) return void this.keep(type, lookup);
    const listed = sources.flatMap((source) => source.listGroup?.(groupOf(type.apiVersion)) ?? []);
    const others = [...lookup.others, ...listed];
    this.keep(type, { definition: undefined, others, advice: await howToAdd?.(type, others) });
  }

  async #import(entry: "groups" | "updates", name: string | undefined): Promise<void> {
    if (name) this.modules[entry][name] ??= await this.#options.loaders[entry][name]?.();
  }
}
