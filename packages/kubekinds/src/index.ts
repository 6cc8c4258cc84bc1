import { type CheckOptions, KindRegistry } from "@kubekinds/cluster/internal";
import {
  allModules,
  type CheckAllOptions,
  checkObjects,
  checkValue,
  defaultedValue,
  type RelatedObject,
  type SetIssue,
  structureOf,
  type WithDefaultsOptions,
} from "@kubekinds/cluster/internal/features";
import type { Issue } from "@kubekinds/runtime";
import { type Merge, merger, type Plain } from "@kubekinds/runtime/internal/updates";
import { GROUPS } from "../generated/groups.js";
import { UPDATES } from "../generated/updates.js";

export { type Issue, type IssueCode, type Kind, ValidationError } from "@kubekinds/runtime";
export type { Overlay } from "@kubekinds/runtime/internal/updates";
export type { CheckAllOptions, CheckOptions, RelatedObject, SetIssue, WithDefaultsOptions };

const MODULES = /*#__PURE__*/ allModules(GROUPS, UPDATES);
const SHIPPED = /*#__PURE__*/ new KindRegistry(MODULES);

/**
 * Every issue of an object of any shipped kind, of an instance of any class, or of the items of a List when they are applied together. Takes
 * anything, never throws, and never changes the value.
 */
export function check(value: unknown, options?: CheckOptions): Issue[] {
  return checkValue(SHIPPED, value, options);
}

/**
 * For each object, in order, its issues when all are applied together: its own, those of admission, and those that
 * involve another object.
 */
export function checkAll(objects: Iterable<unknown>, options?: CheckAllOptions): SetIssue[][] {
  return checkObjects(MODULES, objects, options ?? {});
}

/**
 * What the server would store, as plain data: with defaults, canonical quantities and no gated fields, but without what
 * a cluster allocates. Throws a `ValidationError` if the kind is unknown or the server could not read the value.
 */
export function withDefaults<T>(value: T, options?: WithDefaultsOptions): Plain<T> {
  return defaultedValue(MODULES, value, options ?? {}) as Plain<T>;
}

/**
 * A strategic merge: each overlay's fields go over the base's, and lists merge by their keys, such as a container's
 * name. The result has the base's class, and shares nothing with the arguments. An overlay may be false or undefined.
 */
export const merge: Merge = /*#__PURE__*/ merger((base) => structureOf(base, UPDATES));
