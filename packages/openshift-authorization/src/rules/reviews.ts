import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IAction, ISubjectRulesReviewSpec } from "../../generated/types.js";

const OF_RESOURCES = [
  "resource",
  "resourceAPIGroup",
  "resourceAPIVersion",
  "resourceName",
  "namespace",
  "content",
] as const;

/** The four access reviews have these fields at their top. */
export function checkAction(action: Wire<IAction>, context: RuleContext): void {
  if (!action.isNonResourceURL) {
    if (!action.resource) context.required("resource", "unless isNonResourceURL is true");
    return;
  }
  if (!action.path) context.required("path", "when isNonResourceURL is true");
  for (const field of OF_RESOURCES) if (action[field]) context.forbidden(field, "when isNonResourceURL is true");
}

export const checkLocalResourceAccessReview: typeof checkAction = checkAction;
export const checkLocalSubjectAccessReview: typeof checkAction = checkAction;
export const checkResourceAccessReview: typeof checkAction = checkAction;
export const checkSubjectAccessReview: typeof checkAction = checkAction;

export function checkSubjectRulesReviewSpec(
  { user, groups }: Wire<ISubjectRulesReviewSpec>,
  context: RuleContext,
): void {
  if (!user && !groups?.length) context.required("user", "unless groups is set");
}
