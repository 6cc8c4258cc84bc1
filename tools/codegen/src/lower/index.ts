// Decides how Go types and CRDs differ in what they accept. Every emitter reads its result: see schema.ts.
import { type Library, resolveRef, splitRef } from "../model/library.js";
import type { ApiPackage, KindInfo, NamedType } from "../model/schema.js";
import { withoutUndefined } from "../model/visit.js";
import { kindFacts, spanOf } from "./kind-facts.js";
import type { Context, LoweredSchema, LoweredType } from "./schema.js";
import { lowerStruct } from "./struct.js";
import { lowerValue } from "./value.js";

export interface LoweredTarget {
  owner: ApiPackage;
  name: string;
  type: LoweredType;
}

function customResourceOf({ statusSubresource = false, scale = {} }: KindInfo): LoweredType["customResource"] {
  const { replicas, statusReplicas, selector } = scale;
  const replicaFields = [replicas, statusReplicas].filter((path) => path !== undefined);
  return { statusSubresource, replicaFields, selectorField: selector };
}

function lowerType(title: string, type: NamedType, context: Context): LoweredType {
  const { owner, library, isCustom } = context;
  const { kind, rule, exemptions, properties } = type;
  return withoutUndefined({
    title,
    aliases: type.aliases,
    ...(properties ? lowerStruct(type, properties, context) : lowerValue(type, context)),
    ...spanOf(type, owner, library),
    kind: kind && { ...kind, facts: kindFacts(type, owner, library) },
    custom: isCustom || undefined,
    customResource: kind && isCustom ? customResourceOf(kind) : undefined,
    rule,
    exemptions,
    ruleSource: (rule || exemptions) && isCustom ? "controller" : undefined,
  });
}

/** Several emitters ask for the same types. */
const lowered = new WeakMap<Library, Map<ApiPackage, Map<string, LoweredType>>>();

/** The lowered type that a reference names. */
export function lowerRef(ref: string, from: ApiPackage, library: Library): LoweredTarget {
  const { owner, name, type } = resolveRef(ref, from, library);
  const packages = lowered.get(library) ?? new Map<ApiPackage, Map<string, LoweredType>>();
  const types = packages.get(owner) ?? new Map<string, LoweredType>();
  lowered.set(library, packages.set(owner, types));
  if (!types.has(name)) types.set(name, lowerType(name, type, { owner, library, isCustom: owner.decoding === "crd" }));
  return { owner, name, type: types.get(name) as LoweredType };
}

/** A package's lowered types, in the order of the model. */
export function lowerPackage(apiPackage: ApiPackage, library: Library): LoweredTarget[] {
  return Object.keys(apiPackage.types).map((name) => lowerRef(`#${name}`, apiPackage, library));
}

function referencesIn({ $ref, properties = {}, items, additionalProperties, union = [] }: LoweredSchema): string[] {
  if ($ref) return [$ref];
  return [...Object.values(properties), items, additionalProperties, ...union].flatMap((part) =>
    part ? referencesIn(part) : [],
  );
}

/** A package's types, each after those that it refers to, as far as cycles allow. */
export function inOrderOfUse(targets: readonly LoweredTarget[]): LoweredTarget[] {
  const byName = new Map(targets.map((target) => [target.name, target]));
  const [entered, done] = [new Set<LoweredTarget>(), new Set<LoweredTarget>()];
  const pending = targets.toReversed();
  for (let target = pending.at(-1); target; target = pending.at(-1)) {
    if (entered.has(target)) {
      done.add(target);
      pending.pop();
      continue;
    }
    entered.add(target);
    for (const [packageName, name] of referencesIn(target.type).map(splitRef)) {
      const used = packageName === target.owner.name ? byName.get(name) : undefined;
      if (used && !entered.has(used)) pending.push(used);
    }
  }
  return [...done];
}
