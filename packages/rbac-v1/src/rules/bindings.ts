import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IClusterRoleBinding, ISubject } from "../../generated/types.js";

export function checkSubject({ kind, name, apiGroup }: Wire<ISubject>, context: RuleContext): void {
  if (kind === "ServiceAccount") {
    if (name) dnsSubdomain(name, context, "name");
    if (apiGroup) context.forbidden("apiGroup", "when kind is ServiceAccount");
  } else if ((kind === "User" || kind === "Group") && apiGroup && apiGroup !== "rbac.authorization.k8s.io") {
    context.invalid("apiGroup", apiGroup, `be "rbac.authorization.k8s.io" when kind is ${kind}`, "enum");
  }
}

export function checkClusterRoleBinding({ roleRef, subjects }: Wire<IClusterRoleBinding>, context: RuleContext): void {
  if (roleRef?.kind === "Role")
    context.invalid("roleRef.kind", "Role", 'be "ClusterRole"; a RoleBinding grants a Role', "enum");
  subjects?.forEach(({ kind, namespace }, index) => {
    if (kind === "ServiceAccount" && !namespace)
      context.required(["subjects", index, "namespace"], "for a ServiceAccount in a ClusterRoleBinding");
  });
}
