// Joins kinds to what the server does with their objects besides validating them: its defaults, and its rules for a change.

import { structureOfObjectMeta, updateRulesOfObjectMeta } from "@kubekinds/apimachinery/internal/updates";
import type { Issue, Kind } from "@kubekinds/runtime";
import type { Fields } from "@kubekinds/runtime/internal";
import {
  appliedForm,
  checkChange,
  createdForm,
  type DefinedKind,
  type Strategy,
  type Structure,
  struct,
  UNTYPED,
} from "@kubekinds/runtime/internal/updates";
import { type KindRegistry, packageOf } from "./kinds/registry.js";
import type { CheckOptions } from "./options.js";
import { checkStatus } from "./status/index.js";
import { type Member, readObject } from "./store/member.js";

/** Of a resource that is not shipped, only the metadata is known. */
export const ANY_RESOURCE: Structure = /*#__PURE__*/ struct(() => ({ metadata: structureOfObjectMeta }), {
  values: UNTYPED,
});

/** Undefined for a kind that is neither shipped nor a custom resource, such as one generated from an OpenAPI file. */
export function strategyOf(kind: Kind, { modules }: KindRegistry): Strategy | undefined {
  const own = (kind as Partial<DefinedKind>)["~strategy"];
  if (own) return own;
  const { entry, custom, statusSubresource } = (kind as Partial<DefinedKind>)["~facts"] ?? {};
  if (entry && entry === packageOf({ apiVersion: kind.apiVersion, kind: kind.kind }))
    return (modules.updates[entry] as Record<string, Strategy> | undefined)?.[`strategyOf${kind.kind}`];
  return custom ? { structure: ANY_RESOURCE, custom, statusSubresource, rules: updateRulesOfObjectMeta } : undefined;
}

/** Judges a request with `previous`, `apply` or `subresource` among its options. */
export function checkUpdate(kind: Kind, value: unknown, kinds: KindRegistry, options: CheckOptions): Issue[] {
  if (options.subresource) return checkStatus(kind as DefinedKind, value, options);
  const strategy = strategyOf(kind, kinds);
  return strategy ? checkChange(kind as DefinedKind, strategy, value, options) : kind.check(value, options);
}

/**
 * The object with its defaults and, under `apply`, with what stays of `previous`.
 *
 * @throws {ValidationError} if the server could not decode it.
 */
export function defaulted(value: unknown, kinds: KindRegistry, options: CheckOptions, current?: Fields): Fields {
  const kind = kinds.definitionOf(value);
  const strategy = kind && strategyOf(kind, kinds);
  const { kubernetesVersion, featureGates, previous, apply } = options;
  const form: typeof appliedForm = previous && apply ? appliedForm : createdForm;
  if (strategy)
    return form(kind as DefinedKind, strategy, value, { kubernetesVersion, featureGates, previous, apply }, current);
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
