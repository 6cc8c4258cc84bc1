import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IPolicyRule, IRole } from "../../generated/types.js";

export function checkPolicyRule(rule: Wire<IPolicyRule>, report: Report): void {
  if (!rule.nonResourceURLs?.length) {
    if (!rule.apiGroups?.length) report.required("apiGroups", 'in a rule on resources; [""] is the core group');
    if (!rule.resources?.length) report.required("resources", "unless nonResourceURLs is set");
  } else if (rule.apiGroups?.length || rule.resources?.length || rule.resourceNames?.length) {
    report.forbidden("nonResourceURLs", "together with apiGroups, resources or resourceNames; write two rules");
  }
}

export function checkRole({ rules }: Wire<IRole>, report: Report): void {
  rules?.forEach((rule, index) => {
    if (rule.nonResourceURLs?.length)
      report.forbidden(["rules", index, "nonResourceURLs"], "in a Role; use a ClusterRole");
  });
}
