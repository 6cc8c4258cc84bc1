// A pod's host name, and how it resolves others.
import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import { maxSize, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IHostAlias } from "../../../generated/types.js";
import { type Spec, warnOfRepeat } from "./parts.js";

const WITH_UNDERSCORES = /^_?[a-z\d]+(([-_]+|\._?)[a-z\d]+)*$/;

export function searchDomain(domain: string, report: Report): void {
  const name = domain.endsWith(".") ? domain.slice(0, -1) : domain;
  const isRelaxed = report.release >= 33 && (domain === "." || (name.length <= 253 && WITH_UNDERSCORES.test(name)));
  if (!isRelaxed) dnsSubdomain(name, report);
}

/** They share one line of resolv.conf. */
export function searchListSize(domains: string[], report: Report): void {
  maxSize(domains.join(" "), report, 2048);
}

export function warnOfRepeatedAliases(aliases: Wire<IHostAlias>[], report: Report): void {
  const seen = new Set<unknown>();
  aliases.forEach(({ ip }, index) => {
    if (seen.has(ip)) warnOfRepeat(ip, report, [index, "ip"], "so merge their hostnames");
    seen.add(ip);
  });
}

export function verifyDnsPolicy(spec: Spec, report: Report): void {
  if (spec.dnsPolicy === "None" && !spec.dnsConfig?.nameservers?.length)
    report.required("dnsConfig.nameservers", 'when dnsPolicy is "None"');
}

export function verifyHostnameOverride(spec: Spec, report: Report): void {
  if (report.release >= 35 && (spec.hostNetwork || spec.setHostnameAsFQDN))
    report.forbidden("hostnameOverride", "when hostNetwork or setHostnameAsFQDN is true");
}
