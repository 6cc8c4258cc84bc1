import { legacyIp, strictIp } from "@kubekinds/apimachinery/internal";
import { routableIp } from "@kubekinds/core-v1/internal";
import {
  duplicate,
  ipFamily,
  isDnsLabel,
  preferredIp,
  type RuleContext,
  repeatsIn,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IEndpointSlice } from "../../generated/types.js";

/** Unlike the `unique` constraint, this counts a missing name as a name. */
export function distinctNames(items: readonly { name?: string | null }[], context: RuleContext): void {
  for (const [index, { name }] of repeatsIn(items, ({ name }) => name ?? ""))
    duplicate(name ?? "", context, [index, "name"]);
}

function verifyDomain(address: string, context: RuleContext): void {
  const name = address.replace(/\.$/, "");
  if (name.length > 253 || !name.includes(".") || !name.split(".").every(isDnsLabel))
    context.invalid("", address, 'be a lower-case domain of two or more parts, such as "db.example.com"');
}

function verifyIp(address: string, family: string, context: RuleContext): void {
  if (ipFamily(address) !== family && preferredIp(address)) {
    context.invalid("", address, `be an ${family} address, as addressType says`);
    return;
  }
  (family === "IPv6" && context.release >= 33 ? strictIp : legacyIp)(address, context);
  routableIp(address, context);
}

export function checkEndpointSlice({ addressType, endpoints }: Wire<IEndpointSlice>, context: RuleContext): void {
  if (addressType === "FQDN") context.warn("deprecated", "addressType", "FQDN is deprecated; no proxy reads it");
  else if (addressType !== "IPv4" && addressType !== "IPv6") return;
  const verify = addressType === "FQDN" ? verifyDomain : (address: string) => verifyIp(address, addressType, context);
  endpoints?.forEach(({ addresses }, endpoint) => {
    for (const [index, address] of addresses?.entries() ?? [])
      context.within(["endpoints", endpoint, "addresses", index], address, verify);
  });
}
