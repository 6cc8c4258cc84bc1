import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IPolicyRule, IRole } from "../../generated/types.js";

export function checkPolicyRule(rule: Wire<IPolicyRule>, context: RuleContext): void {
  if (!rule.nonResourceURLs?.length) {
    if (!rule.apiGroups?.length) context.required("apiGroups", 'in a rule on resources; [""] is the core group');
    if (!rule.resources?.length) context.required("resources", "unless nonResourceURLs is set");
  } else if (rule.apiGroups?.length || rule.resources?.length || rule.resourceNames?.length) {
    context.forbidden("nonResourceURLs", "together with apiGroups, resources or resourceNames; write two rules");
  }
}

export function checkRole({ rules }: Wire<IRole>, context: RuleContext): void {
  rules?.forEach((rule, index) => {
    if (rule.nonResourceURLs?.length)
      context.forbidden(["rules", index, "nonResourceURLs"], "in a Role; use a ClusterRole");
  });
}
