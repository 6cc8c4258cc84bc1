import { ipFamily, isDnsLabel, legacyIp, preferredIp, strictIp } from "@kubekinds/apimachinery/internal";
import { routableIp } from "@kubekinds/core-v1/internal";
import { duplicate, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IEndpointSlice } from "../../generated/types.js";

/** Unlike the `unique` constraint, this counts a missing name as a name. */
export function distinctNames(items: readonly { name?: string | null }[], report: Report): void {
  const seen = new Set<string>();
  items.forEach(({ name }, index) => {
    if (seen.has(name ?? "")) duplicate(name ?? "", report, [index, "name"]);
    seen.add(name ?? "");
  });
}

function verifyDomain(address: string, report: Report): void {
  const name = address.replace(/\.$/, "");
  if (name.length > 253 || !name.includes(".") || !name.split(".").every(isDnsLabel))
    report.invalid("", address, 'be a lower-case domain of two or more parts, such as "db.example.com"');
}

function verifyIp(address: string, family: string, report: Report): void {
  if (ipFamily(address) !== family && preferredIp(address)) {
    report.invalid("", address, `be an ${family} address, as addressType says`);
    return;
  }
  (family === "IPv6" && report.release >= 33 ? strictIp : legacyIp)(address, report);
  routableIp(address, report);
}

export function checkEndpointSlice({ addressType, endpoints }: Wire<IEndpointSlice>, report: Report): void {
  if (addressType === "FQDN") report.warn("deprecated", "addressType", "FQDN is deprecated; no proxy reads it");
  else if (addressType !== "IPv4" && addressType !== "IPv6") return;
  const verify = addressType === "FQDN" ? verifyDomain : (address: string) => verifyIp(address, addressType, report);
  endpoints?.forEach(({ addresses }, endpoint) => {
    for (const [index, address] of addresses?.entries() ?? [])
      report.within(["endpoints", endpoint, "addresses", index], address, verify);
  });
}
