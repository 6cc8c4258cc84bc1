import { dnsLabel, dnsSubdomain, memberNamedBy } from "@kubekinds/apimachinery/internal";
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IFlowSchema, IPolicyRulesWithSubjects, IResourcePolicyRule, ISubject } from "../../generated/types.js";
import { verifyMandatorySchema } from "./mandatory.js";

export function accountOrWildcard(name: string, context: RuleContext): void {
  if (name !== "*") dnsSubdomain(name, context);
}

export function namespaceOrWildcard(name: string, context: RuleContext): void {
  if (name !== "*") dnsLabel(name, context);
}

export function nonResourceUrl(url: string, context: RuleContext): void {
  if (url !== "*" && (url[0] !== "/" || / |\/\/|\*/.test(url.replace(/\/\*$/, "/"))))
    context.invalid("", url, 'be "*", or a path such as "/healthz" or "/apis/*" with no space, "//" or other "*"');
}

export function checkSubject(subject: Wire<ISubject>, context: RuleContext): void {
  memberNamedBy(subject, context, "kind", { User: "user", Group: "group", ServiceAccount: "serviceAccount" });
}

export function checkResourcePolicyRule(
  { namespaces, clusterScope }: Wire<IResourcePolicyRule>,
  context: RuleContext,
): void {
  if (!namespaces?.length && !clusterScope) context.required("namespaces", "unless clusterScope is true");
}

export function checkPolicyRulesWithSubjects(rules: Wire<IPolicyRulesWithSubjects>, context: RuleContext): void {
  if (!rules.resourceRules?.length && !rules.nonResourceRules?.length)
    context.error("required", "", "needs resourceRules or nonResourceRules");
}

export function checkFlowSchema({ metadata, spec }: Wire<IFlowSchema>, context: RuleContext): void {
  const name = metadata?.name;
  if (spec && (name === "exempt" || name === "catch-all")) verifyMandatorySchema(name, spec, context);
  else if (spec?.matchingPrecedence === 1)
    context.invalid("spec.matchingPrecedence", 1, 'be at least 2, except in the schema "exempt"', "range");
}
