// Joins kinds to what the server does with their objects besides validating them: its defaults, and its rules for a change.

import { structureOfObjectMeta, updateRulesOfObjectMeta } from "@kubekinds/apimachinery/internal/updates";
import type { Issue, Kind } from "@kubekinds/runtime";
import type { Fields, Outline } from "@kubekinds/runtime/internal";
import {
  appliedForm,
  checkChange,
  createdForm,
  type KindWithFacts,
  type Strategy,
  type Structure,
  struct,
  structureOfOutlines,
  UNTYPED,
} from "@kubekinds/runtime/internal/updates";
import { MissingImport, neededKind } from "./kinds/missing-imports.js";
import { type KindRegistry, type Modules, packageOf, type TypeMeta } from "./kinds/registry.js";
import type { CheckOptions } from "./options.js";
import { type Member, readObject } from "./store/member.js";

/** Of a resource that has no outlines, only the metadata is known. */
export const ANY_RESOURCE: Structure = /*#__PURE__*/ struct(() => ({ metadata: structureOfObjectMeta }), {
  values: UNTYPED,
});

export function shippedStructure(updates: Modules["updates"], name = "", typeName: unknown): Structure | undefined {
  // Every kind has metadata, whichever packages are loaded.
  if (name === "apimachinery" && typeName === "ObjectMeta") return structureOfObjectMeta;
  return (updates[name] as Record<string, Structure> | undefined)?.[`structureOf${typeName}`];
}

const outlined: WeakMap<object, Structure> = new WeakMap();

/** The structure of a kind that is not shipped: of a stored or compiled CRD, or of a generated class. */
export function outlinedStructure(outlines: Record<string, Outline>, updates: Modules["updates"]): Structure {
  if (!outlined.has(outlines))
    outlined.set(
      outlines,
      structureOfOutlines(outlines, (name, typeName) => shippedStructure(updates, name, typeName)),
    );
  return outlined.get(outlines) as Structure;
}

/** Undefined for a kind that is neither shipped nor a custom resource, such as one generated from an OpenAPI file. */
export function strategyOf(kind: Kind, { modules }: KindRegistry): Strategy | undefined {
  const own = (kind as Partial<KindWithFacts>)["~strategy"];
  if (own) return own;
  const { entry, custom, statusSubresource, outlines } = (kind as Partial<KindWithFacts>)["~facts"] ?? {};
  if (entry && entry === packageOf(kind))
    return (modules.updates[entry] as Record<string, Strategy> | undefined)?.[`strategyOf${kind.kind}`];
  if (!custom) return undefined;
  const structure = outlines ? outlinedStructure(outlines, modules.updates) : ANY_RESOURCE;
  return { structure, custom, statusSubresource, rules: updateRulesOfObjectMeta };
}

/** @throws {MissingImport} if the kind is shipped, and the program has only its class from the main entry. */
function neededStrategyOf(kind: Kind, kinds: KindRegistry): Strategy | undefined {
  const strategy = strategyOf(kind, kinds);
  if (!strategy && kinds.modules.isPartial && (kind as Partial<KindWithFacts>)["~facts"]?.entry)
    throw new MissingImport(kind);
  return strategy;
}

/** Judges a request with `previous`, `apply` or `subresource` among its options. */
export function checkUpdate(kind: Kind, value: unknown, kinds: KindRegistry, options: CheckOptions): Issue[] {
  if (options.subresource)
    return kinds.modules.statuses?.checkStatus(kind as KindWithFacts, value, options) ?? kind.check(value, options);
  const strategy = neededStrategyOf(kind, kinds);
  return strategy ? checkChange(kind as KindWithFacts, strategy, value, options) : kind.check(value, options);
}

/**
 * The object with its defaults and, under `apply`, with what stays of `previous`.
 *
 * @throws {ValidationError} if the server could not decode it.
 */
export function defaulted(value: unknown, kinds: KindRegistry, options: CheckOptions, current?: Fields): Fields {
  const kind = neededKind(value as TypeMeta, kinds);
  const strategy = kind && neededStrategyOf(kind, kinds);
  const { kubernetesVersion, featureGates, previous, apply, fieldManager } = options;
  const form: typeof appliedForm = previous && apply ? appliedForm : createdForm;
  const own = { kubernetesVersion, featureGates, previous, apply, fieldManager };
  if (strategy) return form(kind as KindWithFacts, strategy, value, own, current);
  const { apiVersion, kind: name } = value as Fields;
  throw new TypeError(`the defaults of ${apiVersion} ${name} are not known: it is neither shipped nor made from a CRD`);
}

/**
 * What the server holds for a member, before admission. A change that it refuses is not merged. `current` is what the
 * cluster has made of the previous manifest, where that is more than its defaults.
 */
export function storedFormOf(member: Member, kinds: KindRegistry, options: CheckOptions, current?: Fields): Fields {
  const previous = member.standing === "accepted" || current ? member.previous?.read() : undefined;
  return defaulted(readObject(member), kinds, { ...options, previous, apply: member.apply }, current);
}
