import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IClusterRoleBinding, ISubject } from "../../generated/types.js";

export function checkSubject({ kind, name, apiGroup }: Wire<ISubject>, report: Report): void {
  if (kind === "ServiceAccount") {
    if (name) dnsSubdomain(name, report, "name");
    if (apiGroup) report.forbidden("apiGroup", "when kind is ServiceAccount");
  } else if ((kind === "User" || kind === "Group") && apiGroup && apiGroup !== "rbac.authorization.k8s.io") {
    report.invalid("apiGroup", apiGroup, `be "rbac.authorization.k8s.io" when kind is ${kind}`, "enum");
  }
}

export function checkClusterRoleBinding({ roleRef, subjects }: Wire<IClusterRoleBinding>, report: Report): void {
  if (roleRef?.kind === "Role")
    report.invalid("roleRef.kind", "Role", 'be "ClusterRole"; a RoleBinding grants a Role', "enum");
  subjects?.forEach(({ kind, namespace }, index) => {
    if (kind === "ServiceAccount" && !namespace)
      report.required(["subjects", index, "namespace"], "for a ServiceAccount in a ClusterRoleBinding");
  });
}
