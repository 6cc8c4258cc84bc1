import { type Finding, mapAt, type Request, textsAt } from "@kubekinds/cluster/internal";
import { formatField } from "@kubekinds/runtime/internal";
import type { Problem } from "@kubekinds/yaml/internal";
import type { KustomizeUse } from "../documents/input-text.js";
import type { Manifest } from "../documents/manifest.js";

/** Among the keys of labels, it stands for whichever are needed. */
export const ANY_LABEL = "*";

/** Whether a workload's selector could match its pods, once kustomize has set these labels. */
function couldMatch(workload: unknown, keys: readonly string[]): boolean {
  const labels = mapAt(workload, "spec", "template", "metadata", "labels");
  const { matchLabels: _labels, matchExpressions: _expressions, ...plain } = mapAt(workload, "spec", "selector");
  const demands = Object.entries({ ...plain, ...mapAt(workload, "spec", "selector", "matchLabels") });
  const unmet = demands.filter(([key, value]) => labels[key] !== value).map(([key]) => key);
  if (keys.includes(ANY_LABEL)) return true;
  if (unmet.length > 0) return unmet.every((key) => keys.includes(key));
  return textsAt(workload, "spec.selector.matchExpressions.*.key").some(({ value }) => keys.includes(value));
}

/** Whether what kustomize fills in mends the issue. */
export function isSettledByKustomize({ code, path }: Finding, request: Request, use: KustomizeUse): boolean {
  const field = formatField(path);
  if (code === "invalid")
    return field === "spec.template.metadata.labels" && couldMatch(request.read(), use.podLabels ?? []);
  if (code !== "required") return false;
  if (/^subjects\[\d+\]\.namespace$/.test(field)) return !!use.setsNamespace;
  return field === "spec.selector" && !!use.selectorLabels?.length;
}

/** Whether the user can do nothing about it but leave the chart. */
export function isInForeignTemplate({ path = [] }: Problem, manifest: Manifest): boolean {
  return !!manifest.input.trace?.(manifest, path)?.isForeign;
}

/**
 * What a fault of the text comes to. kubectl and helm take the last value of a repeated key. kustomize refuses one, but
 * among an object's own annotations, which it writes afresh before it looks.
 */
export function judgeProblem(
  problem: Problem,
  manifest: Manifest,
  repeatedKeys: Finding["severity"] = "error",
): Pick<Finding, "severity" | "message"> {
  const { code, message, path = [], isSameValue } = problem;
  if (code !== "duplicate") return { severity: "error", message };
  if (manifest.input.kustomize && !(path[0] === "metadata" && path[1] === "annotations"))
    return { severity: "error", message: "this key is repeated, which kustomize refuses; remove one of them" };
  return { severity: isSameValue || isInForeignTemplate(problem, manifest) ? "warning" : repeatedKeys, message };
}
