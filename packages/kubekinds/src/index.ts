import type { Issue } from "@kubekinds/runtime";
import { GROUPS } from "../generated/groups.js";
import { checker } from "./check/checker.js";
import type { CheckOptions } from "./check/options.js";

export { type Issue, type IssueCode, type Kind, ValidationError } from "@kubekinds/runtime";
export type { CheckOptions };

/**
 * Every issue of an object of any shipped kind, or of the items of a List. Takes anything, never throws, and never
 * changes the value.
 */
export const check: (value: unknown, options?: CheckOptions) => Issue[] = /*#__PURE__*/ checker(
  (packageName) => GROUPS[packageName],
);
