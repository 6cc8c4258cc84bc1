import { errorsOf, ownValue, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { ILabelSelector, ILabelSelectorRequirement } from "../../generated/types.js";
import { validateLabelSelector } from "../../generated/validators.js";
import { labelValue } from "./names.js";

type MaybeSelector = Wire<ILabelSelector> | null | undefined;

/** A value in matchExpressions, which the server did not check before 1.27 (AllowInvalidLabelValueInSelector). */
export function selectorValue(value: string, context: RuleContext): void {
  labelValue(value, context, "", "selectorValue");
}

export function checkLabelSelectorRequirement(
  { operator, values }: Wire<ILabelSelectorRequirement>,
  context: RuleContext,
): void {
  if ((operator === "In" || operator === "NotIn") && !values?.length)
    context.required("values", `when operator is ${operator}`);
  if ((operator === "Exists" || operator === "DoesNotExist") && values?.length)
    context.forbidden("values", `when operator is ${operator}`);
}

/** Whether the selector is absent, or selects everything. */
export function isEmptySelector(selector: MaybeSelector): boolean {
  for (const _key in selector?.matchLabels) return false;
  return !selector?.matchExpressions?.length;
}

export function selects(selector: MaybeSelector, labels: Readonly<Record<string, string>> | null | undefined): boolean {
  const wanted = selector?.matchLabels;
  for (const key in wanted) if (labels?.[key] !== wanted[key]) return false;
  for (const { key, operator, values } of selector?.matchExpressions ?? []) {
    const value = ownValue(labels ?? undefined, key ?? "");
    const found =
      value !== undefined && (operator === "Exists" || operator === "DoesNotExist" || !!values?.includes(value));
    if (found !== (operator === "In" || operator === "Exists")) return false;
  }
  return true;
}

/** For a rule that compares a selector with labels, which says nothing more of a selector that is malformed. */
export function isValidSelector(selector: MaybeSelector, context: RuleContext): boolean {
  return errorsOf(selector, context, validateLabelSelector).length === 0;
}
