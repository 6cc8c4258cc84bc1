import { dnsLabel, dnsSubdomain, memberNamedBy } from "@kubekinds/apimachinery/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IFlowSchema, IPolicyRulesWithSubjects, IResourcePolicyRule, ISubject } from "../../generated/types.js";
import { verifyMandatorySchema } from "./mandatory.js";

export function accountOrWildcard(name: string, report: Report): void {
  if (name !== "*") dnsSubdomain(name, report);
}

export function namespaceOrWildcard(name: string, report: Report): void {
  if (name !== "*") dnsLabel(name, report);
}

export function nonResourceUrl(url: string, report: Report): void {
  if (url !== "*" && (url[0] !== "/" || / |\/\/|\*/.test(url.replace(/\/\*$/, "/"))))
    report.invalid("", url, 'be "*", or a path such as "/healthz" or "/apis/*" with no space, "//" or other "*"');
}

export function checkSubject(subject: Wire<ISubject>, report: Report): void {
  memberNamedBy(subject, report, "kind", { User: "user", Group: "group", ServiceAccount: "serviceAccount" });
}

export function checkResourcePolicyRule({ namespaces, clusterScope }: Wire<IResourcePolicyRule>, report: Report): void {
  if (!namespaces?.length && !clusterScope) report.required("namespaces", "unless clusterScope is true");
}

export function checkPolicyRulesWithSubjects(rules: Wire<IPolicyRulesWithSubjects>, report: Report): void {
  if (!rules.resourceRules?.length && !rules.nonResourceRules?.length)
    report.error("required", "", "needs resourceRules or nonResourceRules");
}

export function checkFlowSchema({ metadata, spec }: Wire<IFlowSchema>, report: Report): void {
  const name = metadata?.name;
  if (spec && (name === "exempt" || name === "catch-all")) verifyMandatorySchema(name, spec, report);
  else if (spec?.matchingPrecedence === 1)
    report.invalid("spec.matchingPrecedence", 1, 'be at least 2, except in the schema "exempt"', "range");
}
