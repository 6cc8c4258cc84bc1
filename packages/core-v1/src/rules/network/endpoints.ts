import { legacyIp } from "@kubekinds/apimachinery/internal";
import { type Path, preferredIp, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IEndpointSubset } from "../../../generated/types.js";

/** Unspecified, loopback, link-local and link-local multicast addresses, in their preferred spelling. */
const UNROUTABLE = /^(0\.0\.0\.0$|::1?$|127\.|169\.254\.|224\.0\.0\.|fe[89ab]\w:|ff\w2:)/;

/** Text that is no address passes. */
export function routableIp(text: string, context: RuleContext, path: Path = ""): void {
  if (UNROUTABLE.test(preferredIp(text) ?? ""))
    context.invalid(path, text, "be reachable from other nodes: not unspecified, loopback or link-local");
}

export function endpointIp(text: string, context: RuleContext, path: Path = ""): void {
  legacyIp(text, context, path);
  routableIp(text, context, path);
}

export function namedIfSeveral(ports: readonly { name?: string | null }[], context: RuleContext): void {
  if (ports.length < 2) return;
  for (let index = 0; index < ports.length; index++)
    if (!ports[index]?.name) context.required([index, "name"], "when there are several ports");
}

export function checkEndpointSubset(
  { addresses, notReadyAddresses }: Wire<IEndpointSubset>,
  context: RuleContext,
): void {
  if (!addresses?.length && !notReadyAddresses?.length)
    context.required("addresses", "unless notReadyAddresses is set");
}
