// Applies what a mutation's expression has given: a JSON patch, or an apply configuration.

import { type Fields, formatField, isObject, type PathSegment } from "@kubekinds/runtime/internal";
import {
  applyJsonPatch,
  FailedTest,
  fieldOf,
  isGranular,
  itemElement,
  itemOf,
  mergeApplied,
  PatchError,
  type Structure,
} from "@kubekinds/runtime/internal/updates";
import type { Listers } from "../listers.js";
import { decodePatched, definitionOf, describeIssue, shapeFaults } from "../patched.js";
import type { Mutation } from "./compile-policy.js";

export interface Failure {
  problem: string;
  /** The server takes it for a fault of its own, which no failurePolicy excuses. */
  isInternal?: boolean | undefined;
}

/**
 * Why a configuration cannot be merged, if so. An atomic part would be replaced as a whole, and lose what the policy does
 * not name, so the server refuses it. It looks for those in declared fields only, and not in the values of maps.
 */
function unmergeable(structure: Structure, value: unknown, path: PathSegment[]): string | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const isList = Array.isArray(value);
  if (!isGranular(structure, value))
    return `it sets ${formatField(path)}, which is atomic; only a JSONPatch can change that`;
  const elements = isList ? value.map((item) => itemElement(structure, item)) : [];
  if (elements.includes("k:{}") || new Set(elements).size < elements.length)
    return `each item of ${formatField(path)} needs its own ${structure.keys?.join(" and ") || "value"}`;
  for (const [key, entry] of isList ? value.entries() : Object.entries(value)) {
    const part = typeof key === "number" ? itemOf(structure) : fieldOf(structure, key);
    const problem = part !== structure.values && unmergeable(part, entry, [...path, key]);
    if (problem) return problem;
  }
}

function merged(object: Fields, configuration: unknown, listers: Listers): { patched: unknown } | Failure {
  if (!isObject(configuration)) return { problem: "its expression must give an Object" };
  const { definition, strategy } = definitionOf(object, listers);
  const applied = { ...configuration, apiVersion: object.apiVersion, kind: object.kind };
  const [fault] = shapeFaults(definition, applied, listers);
  const problem = fault
    ? `in its apply configuration, ${describeIssue(fault)}`
    : unmergeable(strategy.structure, applied, []);
  return problem ? { problem } : { patched: mergeApplied(strategy.structure, object, applied) };
}

function jsonPatched(object: Fields, operations: unknown): { patched: unknown } | Failure {
  try {
    return { patched: applyJsonPatch(object, operations) };
  } catch (error) {
    // A policy uses a test to say when its patch applies.
    if (error instanceof FailedTest) return { patched: object };
    if (error instanceof PatchError) return { problem: `its patch${formatField(error.path)} ${error.message}` };
    throw error;
  }
}

export function applyMutation(
  { isJsonPatch }: Mutation,
  patch: unknown,
  object: Fields,
  listers: Listers,
): { object: Fields } | Failure {
  const result = isJsonPatch ? jsonPatched(object, patch) : merged(object, patch, listers);
  if ("problem" in result) return result;
  const decoded = decodePatched(result.patched, object, true, listers);
  return isObject(decoded) ? { object: decoded } : { problem: `after its patch, ${decoded}`, isInternal: isJsonPatch };
}
