// What a security rule may hold depends on the group that it targets.
import { duplicate, eachIn, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type {
  INvClusterSecurityRule,
  INvSecurityRule,
  INvSecurityRuleSpec,
  IPeerSelector,
  ISecurityTarget,
} from "../../generated/types.js";
import { verifyGroup } from "./groups.js";
import { verifyFileRules, verifyProcessRules } from "./profiles.js";

type Spec = Wire<INvSecurityRuleSpec>;

export const checkPeerSelector: typeof verifyGroup = verifyGroup;

export function checkSecurityTarget({ selector, policymode }: Wire<ISecurityTarget>, context: RuleContext): void {
  if (selector) context.within("selector", selector, verifyGroup);
  if (!selector?.name || !policymode) return;
  const hasMode = selector.name === "nodes" || /^nv\.(?!ip\.)/.test(selector.name);
  if (hasMode === (policymode !== "N/A")) return;
  const expected = hasMode ? "be Discover, Monitor or Protect" : 'be "N/A": only nodes and learned groups have a mode';
  context.invalid("policymode", policymode, expected);
}

function criteriaText({ criteria }: Wire<IPeerSelector>): string {
  return JSON.stringify((criteria ?? []).map(({ key, op, value }) => JSON.stringify([key, op, value])).sort());
}

function verifyPeers(spec: Spec, target: Wire<IPeerSelector>, context: RuleContext): void {
  const ruleNames = new Set<string>();
  const groups = new Map(target.name_referral ? [] : [[target.name, criteriaText(target)]]);
  for (const direction of ["ingress", "egress"] as const) {
    for (const [index, { name, selector }] of (spec[direction] ?? []).entries()) {
      if (name && ruleNames.has(name)) duplicate(name, context, [direction, index, "name"]);
      if (name) ruleNames.add(name);
      const group = selector?.name;
      if (!group || group === "external") continue;
      const path = [direction, index, "selector"];
      if (selector.name_referral || /^(?:containers$|nodes$|nv\.ip\.|Workload:)/.test(group)) continue;
      const criteria = criteriaText(selector);
      if (!groups.has(group)) groups.set(group, criteria);
      else if (groups.get(group) !== criteria) {
        context.error("invalid", [...path, "criteria"], `differs from those given earlier for ${context.show(group)}`);
      }
    }
  }
}

function verifyProfiles({ process, process_profile, file }: Spec, target: string, context: RuleContext): void {
  const baseline = process_profile?.baseline;
  // Only groups with a mode have a baseline, and fed.nodes has none (`DoesGroupHavePolicyMode`).
  if (target === "nodes" && baseline && baseline !== "basic") {
    context.invalid("process_profile.baseline", baseline, 'be "basic" for nodes');
  }
  if (process) context.within("process", process, verifyProcessRules);
  if (target === "nodes" && file?.length) context.forbidden("file", "for nodes");
  else if (file) context.within("file", file, verifyFileRules);
}

export function checkNvSecurityRuleSpec(spec: Spec, context: RuleContext): void {
  const target = spec.target?.selector;
  if (!target?.name) return;
  verifyPeers(spec, target, context);
  // NeuVector ignores the process and file rules of groups that have no containers.
  if (target.name !== "external" && !target.name.startsWith("nv.ip.")) verifyProfiles(spec, target.name, context);
  if (!target.name.startsWith("nv.") && target.criteria?.some(({ key }) => key === "address")) {
    for (const field of ["dlp", "waf"] as const) if (spec[field]) context.forbidden(field, "for a group of addresses");
  }
}

/** A federal rule is named after its target. One for "external" is federal if it is named fed.external. */
function verifyFederation({ metadata, spec }: Wire<INvClusterSecurityRule>, context: RuleContext): void {
  const target = spec?.target?.selector?.name;
  if (!spec || !target) return;
  if (target.startsWith("fed.") && metadata?.name && metadata.name !== target)
    context.invalid("metadata.name", metadata.name, `be the name of the federal target, ${context.show(target)}`);
  const isFederal = target === "external" ? metadata?.name === "fed.external" : target.startsWith("fed.");
  const expected = isFederal
    ? 'start with "fed." in a federal rule'
    : 'not start with "fed." unless the rule is federal';
  context.within("spec", spec, () => {
    for (const direction of ["ingress", "egress"] as const) {
      eachIn(context, direction, spec[direction], ({ selector }) => {
        const peer = selector?.name;
        if (peer && peer !== "external" && peer.startsWith("fed.") !== isFederal)
          context.invalid("selector.name", peer, expected);
      });
    }
  });
}

export function checkNvClusterSecurityRule(rule: Wire<INvClusterSecurityRule>, context: RuleContext): void {
  if (!rule.spec) context.required("spec");
  verifyFederation(rule, context);
}

export function checkNvSecurityRule(rule: Wire<INvSecurityRule>, context: RuleContext): void {
  checkNvClusterSecurityRule(rule, context);
  const { metadata, spec } = rule;
  const target = spec?.target?.selector;
  // `doGroupReferral` replaces the criteria of this group with "container = *", which names no namespace.
  if (target?.name === "containers") {
    context.invalid(
      "spec.target.selector.name",
      target.name,
      "be a group in the rule's namespace; use NvClusterSecurityRule",
    );
    return;
  }
  if (!target || target.name_referral) return;
  const namespace = metadata?.namespace;
  const isInNamespace = target.criteria?.some(
    ({ key, op, value }) => key === "domain" && op === "=" && (!namespace || value === namespace),
  );
  if (isInNamespace) return;
  const domain = namespace ? context.show(namespace) : "the rule's namespace";
  context.error(
    "invalid",
    "spec.target.selector.criteria",
    `needs the criterion domain = ${domain}; for a wider target, use NvClusterSecurityRule`,
  );
}
