import { validateLabelSelector } from "@kubekinds/apimachinery/internal";
import { run, ValidationError } from "@kubekinds/runtime/internal";
import type { ILabelSelector, ILabelSelectorRequirement } from "../../generated/types.js";
import { asLabelSelector, type Labels } from "./as-label-selector.js";

function requirementText({ key, operator, values = [] }: ILabelSelectorRequirement): string {
  if (operator === "Exists") return key;
  if (operator === "DoesNotExist") return `!${key}`;
  return `${key} ${operator.toLowerCase()} (${values.toSorted().join(",")})`;
}

/**
 * A LabelSelector or a map of labels as `kubectl get -l` takes it, sorted by key as kubectl prints it. Throws a
 * `ValidationError` if the selector is invalid, since a stray comma in a value would select something else.
 */
export function formatSelector(selector: ILabelSelector | Labels): string {
  const labelSelector = asLabelSelector(selector);
  const { issues } = run(labelSelector, validateLabelSelector, undefined, false);
  if (issues.some(({ severity }) => severity === "error")) throw new ValidationError(issues, "LabelSelector");
  const requirements = [
    ...Object.entries(labelSelector.matchLabels ?? {}).map(([key, value]) => ({ key, text: `${key}=${value}` })),
    ...(labelSelector.matchExpressions ?? []).map((each) => ({ key: each.key, text: requirementText(each) })),
  ];
  return requirements
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ text }) => text)
    .join(",");
}
