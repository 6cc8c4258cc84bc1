import type { Issue } from "@kubekinds/runtime";
import { type Merge, merger } from "@kubekinds/runtime/internal/updates";
import { GROUPS } from "../generated/groups.js";
import { UPDATES } from "../generated/updates.js";
import { checker } from "./check/checker.js";
import { addClusterWarnings } from "./check/cluster-options.js";
import { defaulter, type WithDefaults, type WithDefaultsOptions } from "./check/defaulter.js";
import type { CheckOptions } from "./check/options.js";
import { changeCheck, structureOf } from "./check/strategies.js";
import {
  type CheckAll,
  type CheckAllOptions,
  type RelatedObject,
  type SetIssue,
  setChecker,
} from "./sets/check-all.js";
import { admitByPolicies } from "./sets/policies/admit-by-policies.js";

export { type Issue, type IssueCode, type Kind, ValidationError } from "@kubekinds/runtime";
export type { CheckAllOptions, CheckOptions, RelatedObject, SetIssue, WithDefaultsOptions };

const checkObject = /*#__PURE__*/ checker(
  (packageName) => GROUPS[packageName],
  /*#__PURE__*/ changeCheck((packageName) => UPDATES[packageName]),
);

/**
 * Every issue of an object of any shipped kind, or of the items of a List. Takes anything, never throws, and never
 * changes the value.
 */
export const check: (value: unknown, options?: CheckOptions) => Issue[] = (value, options) =>
  addClusterWarnings(checkObject(value, options), options);

/**
 * What the server would store, as plain data: with defaults, canonical quantities and no gated fields, but without what
 * a cluster allocates. Throws a `ValidationError` if the kind is unknown or the server could not read the value.
 */
export const withDefaults: WithDefaults = /*#__PURE__*/ defaulter(
  (packageName) => GROUPS[packageName],
  (packageName) => UPDATES[packageName],
);

const checkSet = /*#__PURE__*/ setChecker({
  check: checkObject,
  withDefaults,
  groups: (packageName) => GROUPS[packageName],
  policies: admitByPolicies,
});

/**
 * For each object, in order, its issues when all are applied together: its own, those of admission, and those that
 * involve another object.
 */
export const checkAll: CheckAll = (objects, options) =>
  checkSet(objects, options).map((issues, index) => (index === 0 ? addClusterWarnings(issues, options) : issues));

export type { Overlay } from "@kubekinds/runtime/internal/updates";

/**
 * A strategic merge: each overlay's fields go over the base's, and lists merge by their keys, such as a container's
 * name. The result has the base's class, and shares nothing with the arguments. An overlay may be false or undefined.
 */
export const merge: Merge = /*#__PURE__*/ merger((base) => structureOf(base, (packageName) => UPDATES[packageName]));
