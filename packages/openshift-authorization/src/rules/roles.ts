// OpenShift stores its roles and bindings as Kubernetes' own. So the verdict is that of its conversion (the package
// rbacconversion), followed by RBAC's.
import { dnsSubdomain, pathSegment } from "@kubekinds/apimachinery/internal";
import { allowOnly, exactlyOne, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IPolicyRule, IRole, IRoleBinding, IRoleBindingRestrictionSpec } from "../../generated/types.js";

type Binding = Omit<Wire<IRoleBinding>, "apiVersion" | "kind">;

const SUBJECT_KINDS = ["ServiceAccount", "User", "Group", "SystemUser", "SystemGroup"];

/** Unlike RBAC's, a rule may leave out apiGroups, and may name both resources and URLs. */
export function checkPolicyRule(rule: Wire<IPolicyRule>, context: RuleContext): void {
  if (rule.attributeRestrictions != null)
    return void context.warn("deprecated", "attributeRestrictions", "makes OpenShift drop the whole rule");
  const isOnResources = rule.apiGroups?.length || rule.resourceNames?.length || !rule.nonResourceURLs?.length;
  if (isOnResources && !rule.resources?.length)
    context.required("resources", "unless the rule is on nonResourceURLs alone");
}

export function checkRole({ rules }: Wire<IRole>, context: RuleContext): void {
  for (const [index, { nonResourceURLs }] of rules?.entries() ?? [])
    if (nonResourceURLs?.length) context.forbidden(["rules", index, "nonResourceURLs"], "in a Role; use a ClusterRole");
}

function verifyBinding(binding: Binding, context: RuleContext, isNamespaced: boolean): void {
  const { roleRef, subjects, userNames, groupNames } = binding;
  if (roleRef?.name) pathSegment(roleRef.name, context, "roleRef.name");
  else if (roleRef) context.required("roleRef.name");
  // Either of the older lists replaces the subjects.
  if (userNames || groupNames) return;
  for (const [index, { kind, name, namespace }] of subjects?.entries() ?? []) {
    allowOnly(kind ?? "", context, SUBJECT_KINDS, ["subjects", index, "kind"]);
    if (!name) context.required(["subjects", index, "name"]);
    if (kind !== "ServiceAccount") continue;
    if (name) dnsSubdomain(name, context, ["subjects", index, "name"]);
    if (!namespace && !isNamespaced) context.required(["subjects", index, "namespace"], "in a ClusterRoleBinding");
  }
}

/** A roleRef with a namespace names a Role, and one without names a ClusterRole. Its kind is not read. */
export function checkRoleBinding(binding: Binding, context: RuleContext): void {
  verifyBinding(binding, context, true);
  const [own, roles] = [binding.metadata?.namespace, binding.roleRef?.namespace];
  if (own && roles && own !== roles) context.invalid("roleRef.namespace", roles, "be the binding's own namespace");
}

export function checkClusterRoleBinding(binding: Binding, context: RuleContext): void {
  verifyBinding(binding, context, false);
  if (binding.roleRef?.namespace) context.forbidden("roleRef.namespace", "in a ClusterRoleBinding");
}

const LISTS = {
  userrestriction: "users, groups, labels",
  grouprestriction: "groups, labels",
  serviceaccountrestriction: "serviceaccounts, namespaces",
} as const;

export function checkRoleBindingRestrictionSpec(spec: Wire<IRoleBindingRestrictionSpec>, context: RuleContext): void {
  const fields = Object.keys(LISTS) as (keyof typeof LISTS)[];
  const chosen = exactlyOne(spec, context, fields) as keyof typeof LISTS | undefined;
  if (chosen && !Object.values(spec[chosen] ?? {}).some((list) => list?.length))
    context.error("required", chosen, `needs an entry in one of ${LISTS[chosen]}`);
}
