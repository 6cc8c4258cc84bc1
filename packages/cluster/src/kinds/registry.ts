// The kinds that a cluster serves: those that it is given, those of the CRDs that it stores, those that instances
// bring, and the shipped ones.

import type { Kind } from "@kubekinds/runtime";
import { type Fields, isObject, ownValue } from "@kubekinds/runtime/internal";
import type { KindWithFacts } from "@kubekinds/runtime/internal/updates";
import { KIND_INDEX } from "../../generated/kind-index.js";
import { asText, objectsAt, textAt } from "../field-patterns.js";
import { ensure, groupKindOf, groupOf } from "../store/identity.js";
import { classesIn } from "./instances.js";

export type TypeMeta = Pick<Kind, "apiVersion" | "kind">;

export const CRD = "CustomResourceDefinition";
export const CRD_GROUP_KIND = "CustomResourceDefinition.apiextensions.k8s.io";

/** The code that only some requests need. A program has it all at once, and a `KindLoader` adds each part on demand. */
export interface Modules {
  /** By package: its main entry, and its `/internal/updates`. */
  groups: Record<string, object | undefined>;
  updates: Record<string, object | undefined>;
  /** Adds a package to both, where a cluster for tests does not have them all from the start. */
  addPackage?: (name: string) => Promise<void>;
  /** It has only some groups, and judges for a cluster that has them all. So a verdict may lack an import. */
  isPartial?: boolean;
  strategies?: typeof import("../strategies.js");
  statuses?: typeof import("../status/index.js");
  admission?: typeof import("../admission/sets.js");
  policies?: typeof import("../admission/policies/index.js");
  compileKind?: (crd: Fields, type: TypeMeta) => Kind | undefined;
}

/** What is known of an apiVersion and a kind. */
export interface Lookup {
  definition: Kind | undefined;
  /** With no definition: the custom kinds of the same group, one of which may have been meant. */
  others: readonly TypeMeta[];
  /** How to supply the kind, where the caller knows better than "supply its CRD". */
  advice?: string | undefined;
}

/** The package that ships a kind. */
export function packageOf({ apiVersion, kind }: Fields | TypeMeta): string | undefined {
  return typeof apiVersion === "string" && typeof kind === "string"
    ? ownValue(ownValue(KIND_INDEX, apiVersion), kind)
    : undefined;
}

/** Whether the class is a group's own, and not a user's. Only a user's has outlines, and a List has none. */
function isShipped(kind: KindWithFacts): boolean {
  return !kind["~facts"].outlines && !!packageOf(kind);
}

export function typeOf(object: unknown): TypeMeta | undefined {
  const { apiVersion, kind } = isObject(object) ? object : ({} as Fields);
  return asText(apiVersion) && asText(kind) ? (object as TypeMeta) : undefined;
}

/** The group and the kind that a CRD defines, and the versions that it serves. Undefined for anything else. */
export function definedBy(crd: unknown): { group: string; kind: string; served: TypeMeta[] } | undefined {
  if (!isObject(crd) || crd.kind !== CRD) return undefined;
  const [group, kind] = [textAt(crd, "spec", "group"), textAt(crd, "spec", "names", "kind")];
  // The group of a custom resource must have a dot.
  if (!group?.includes(".") || !kind) return undefined;
  const versions = objectsAt(crd, "spec.versions.*").filter(({ value }) => value.served);
  return { group, kind, served: versions.map(({ value }) => ({ apiVersion: `${group}/${value.name}`, kind })) };
}

export class KindRegistry {
  readonly modules: Modules;
  /** By apiVersion and then kind. */
  protected readonly lookups: Map<string, Map<string, Lookup>> = new Map();
  readonly #given: readonly Kind[];
  /** By group and kind, and then apiVersion. */
  readonly #brought: Map<string, Map<string, KindWithFacts>> = new Map();
  readonly #loaded: Set<string | undefined> = new Set();
  /** By group and then kind. */
  readonly #crds: Map<string, Map<string, { crd: Fields; served: TypeMeta[] }>> = new Map();

  /** The `given` kinds take precedence over all others, and the last over the first. */
  constructor(modules: Modules, given: readonly Kind[] = []) {
    this.modules = modules;
    this.#given = given;
  }

  /** Imports the shipped kinds of a group in all its versions or, with none given, of every group. */
  async loadGroup(group?: string): Promise<void> {
    if (!this.modules.addPackage || this.#loaded.has(group) || this.#loaded.has(undefined)) return;
    const versions = Object.entries(KIND_INDEX).filter(
      ([apiVersion]) => group === undefined || groupOf(apiVersion) === group,
    );
    const packages = new Set(versions.flatMap(([, kinds]) => Object.values(kinds)));
    await Promise.all([...packages].map(this.modules.addPackage));
    // There is no end to the groups that do not exist.
    if (packages.size > 0) this.#loaded.add(group);
  }

  /** Whether an instance of the class would teach the registry anything. */
  lacks(kind: KindWithFacts): boolean {
    const known = this.#broughtKind(kind);
    // A class from an `/updates` entry knows more than the one that it extends.
    const addsStrategy = known && isShipped(known) && !known["~strategy"] && !!kind["~strategy"];
    if (isShipped(kind)) return !this.modules.groups[packageOf(kind) ?? ""] && (!known || !!addsStrategy);
    // A class that was generated from the OpenAPI file of a built-in kind has none of its rules.
    return known !== kind && (!!kind["~facts"].custom || !packageOf(kind));
  }

  /**
   * Serves the kind of an instance, or those of a List's items, for plain objects too. A cluster has one definition of a
   * kind, so the last class counts.
   */
  bring(value: unknown): void {
    for (const kind of classesIn(value)) {
      if (!this.lacks(kind)) continue;
      ensure(this.#brought, groupKindOf(kind.apiVersion, kind.kind), () => new Map()).set(kind.apiVersion, kind);
      this.lookups.get(kind.apiVersion)?.delete(kind.kind);
    }
  }

  /** Serves the kind of a CRD, in place of an earlier CRD's. It is compiled when its first object turns up. */
  serve(crd: unknown): void {
    const defined = definedBy(crd);
    if (!defined) return;
    ensure(this.#crds, defined.group, () => new Map()).set(defined.kind, { crd: crd as Fields, ...defined });
    this.#forget(defined);
  }

  /** No longer serves the kind of a CRD. */
  withdraw(crd: unknown): void {
    const defined = definedBy(crd);
    if (!defined || !this.#crds.get(defined.group)?.delete(defined.kind)) return;
    this.#brought.delete(`${defined.kind}.${defined.group}`);
    this.#forget(defined);
  }

  /** The CRD that is served for a kind, in whichever version. */
  crdOf({ apiVersion, kind }: TypeMeta): Fields | undefined {
    return this.#crds.get(groupOf(apiVersion))?.get(kind)?.crd;
  }

  /** Each apiVersion that may have a kind. */
  apiVersions(): string[] {
    const served = [...this.#crds.values()].flatMap((crds) => [...crds.values()].flatMap((crd) => crd.served));
    return [
      ...new Set([...Object.keys(KIND_INDEX), ...[...this.#classes(), ...served].map((type) => type.apiVersion)]),
    ];
  }

  /** The kinds that an apiVersion may have. Where a kind has a CRD, that says which versions it has. */
  typesIn(apiVersion: string): TypeMeta[] {
    const crds = this.#crds.get(groupOf(apiVersion));
    const isHere = (type: TypeMeta): boolean => type.apiVersion === apiVersion;
    const known = [
      ...Object.keys(ownValue(KIND_INDEX, apiVersion) ?? {}),
      ...this.#classes()
        .filter(isHere)
        .map(({ kind }) => kind),
    ];
    const served = [...(crds?.values() ?? [])].flatMap((crd) => crd.served.filter(isHere));
    return [...[...new Set(known)].flatMap((kind) => (crds?.has(kind) ? [] : { apiVersion, kind })), ...served];
  }

  lookUp(type: TypeMeta): Lookup {
    const known = this.lookups.get(type.apiVersion)?.get(type.kind);
    if (known) return known;
    // A registry may live long, and there is no end to the kinds that do not exist.
    const lookup = this.find(type);
    return lookup.definition ? this.keep(type, lookup) : lookup;
  }

  /** Undefined if the kind is not known, or the value does not name one. */
  definitionOf(object: unknown): Kind | undefined {
    const type = typeOf(object);
    return type && this.lookUp(type).definition;
  }

  /** Undefined if none is shipped, or a given kind takes its place. */
  shippedKind(type: TypeMeta): Kind | undefined {
    const group = this.modules.groups[packageOf(type) ?? ""] as Record<string, Kind> | undefined;
    const brought = this.#broughtKind(type);
    const shipped = group?.[type.kind] ?? (brought && isShipped(brought) ? brought : undefined);
    return this.givenKind(type) ? undefined : shipped;
  }

  #classes(): Kind[] {
    return [...this.#given, ...[...this.#brought.values()].flatMap((versions) => [...versions.values()])];
  }

  #broughtKind({ apiVersion, kind }: TypeMeta): KindWithFacts | undefined {
    return this.#brought.size > 0 ? this.#brought.get(groupKindOf(apiVersion, kind))?.get(apiVersion) : undefined;
  }

  #forget({ group, kind }: { group: string; kind: string }): void {
    for (const [apiVersion, lookups] of this.lookups) if (groupOf(apiVersion) === group) lookups.delete(kind);
  }

  givenKind({ apiVersion, kind }: TypeMeta): Kind | undefined {
    return this.#given.findLast((other) => other.apiVersion === apiVersion && other.kind === kind);
  }

  /** `hasOtherCrd` says that the kind has a CRD which the registry does not hold. */
  protected find(type: TypeMeta, hasOtherCrd = false): Lookup {
    const crds = this.#crds.get(groupOf(type.apiVersion));
    const crd = crds?.get(type.kind)?.crd;
    // A cluster goes by its CRD, also where that lacks the version of an instance.
    const brought = this.#broughtKind(type);
    const overruled = crd || hasOtherCrd ? brought : undefined;
    const definition =
      this.givenKind(type) ??
      (crd && this.modules.compileKind?.(crd, type)) ??
      (brought && !overruled && !isShipped(brought) ? brought : this.shippedKind(type));
    if (definition) return { definition, others: [] };
    const served = [...(crds?.values() ?? [])].flatMap((other) => other.served);
    return { definition, others: [...this.#classes().filter((other) => other !== overruled), ...served] };
  }

  protected keep({ apiVersion, kind }: TypeMeta, lookup: Lookup): Lookup {
    ensure(this.lookups, apiVersion, () => new Map()).set(kind, lookup);
    return lookup;
  }
}
