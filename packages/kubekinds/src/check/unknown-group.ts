import type { Kind } from "@kubekinds/runtime";
import { nearest } from "@kubekinds/runtime/internal";
import { KIND_INDEX } from "../../generated/kind-index.js";
import { groupOf } from "./unknown-kind.js";

/** Several projects share it, so to know the kinds of Argo Rollouts says nothing about those of Argo CD. */
const SHARED_GROUP = "argoproj.io";

/**
 * Whether an object of an unknown kind is another project's, and not a slip. `further` are the kinds that CRDs and
 * schemas give for its group.
 */
export function isOfUnknownGroup(
  { apiVersion, kind }: Record<"apiVersion" | "kind", string | null>,
  further: readonly Kind[] = [],
): boolean {
  const group = groupOf(apiVersion ?? "");
  // The group of a custom resource must have a dot.
  if (!kind || !group.includes(".") || further.some((other) => groupOf(other.apiVersion) === group)) return false;
  return Object.entries(KIND_INDEX).every(([shipped, kinds]) => {
    if (groupOf(shipped) === group && group !== SHARED_GROUP) return false;
    return !nearest(group, [groupOf(shipped)]) || !nearest(kind, Object.keys(kinds));
  });
}
