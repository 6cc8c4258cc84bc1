// A pod's host name, and how it resolves others.
import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import {
  HostnameOverride,
  maxSize,
  RelaxedDNSSearchValidation,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IHostAlias } from "../../../generated/types.js";
import { type Spec, warnOfRepeat } from "./parts.js";

const WITH_UNDERSCORES = /^_?[a-z\d]+(([-_]+|\._?)[a-z\d]+)*$/;

export function searchDomain(domain: string, context: RuleContext): void {
  const name = domain.endsWith(".") ? domain.slice(0, -1) : domain;
  const isRelaxed =
    context.enabled(RelaxedDNSSearchValidation) &&
    (domain === "." || (name.length <= 253 && WITH_UNDERSCORES.test(name)));
  if (!isRelaxed) dnsSubdomain(name, context);
}

/** The search domains are limited together, because they make one line of resolv.conf. */
export function searchListSize(domains: string[], context: RuleContext): void {
  maxSize(domains.join(" "), context, 2048);
}

export function warnOfRepeatedAliases(aliases: Wire<IHostAlias>[], context: RuleContext): void {
  const seen = new Set<unknown>();
  aliases.forEach(({ ip }, index) => {
    if (seen.has(ip)) warnOfRepeat(ip, context, [index, "ip"], "so merge their hostnames");
    seen.add(ip);
  });
}

export function verifyDnsPolicy(spec: Spec, context: RuleContext): void {
  if (spec.dnsPolicy === "None" && !spec.dnsConfig?.nameservers?.length)
    context.required("dnsConfig.nameservers", 'when dnsPolicy is "None"');
}

export function verifyHostnameOverride(spec: Spec, context: RuleContext): void {
  if (context.enabled(HostnameOverride) && (spec.hostNetwork || spec.setHostnameAsFQDN))
    context.forbidden("hostnameOverride", "when hostNetwork or setHostnameAsFQDN is true");
}
