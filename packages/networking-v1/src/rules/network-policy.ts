import { cidrContains, inRange, needsOneOf, parseCidr, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IIPBlock, INetworkPolicyPeer, INetworkPolicyPort } from "../../generated/types.js";

export function checkNetworkPolicyPort({ port, endPort }: Wire<INetworkPolicyPort>, context: RuleContext): void {
  if (endPort == null) return;
  if (typeof port === "number") inRange(endPort, context, port, 65535, "endPort");
  else context.forbidden("endPort", "unless port is a number");
}

export function checkNetworkPolicyPeer(
  { ipBlock, podSelector, namespaceSelector }: Wire<INetworkPolicyPeer>,
  context: RuleContext,
): void {
  const selector = podSelector ?? namespaceSelector;
  if (ipBlock && selector) context.forbidden("ipBlock", "together with a selector; make it a peer of its own");
  if (!ipBlock && !selector) needsOneOf(context, ["podSelector", "namespaceSelector", "ipBlock"]);
}

/** The prefix length as written. `ValidateIPBlock` compares these, even for an IPv4 range in IPv6's notation. */
function lengthOf(cidr: string): number {
  return Number(cidr.split("/")[1]);
}

export function checkIPBlock({ cidr, except }: Wire<IIPBlock>, context: RuleContext): void {
  const block = except && parseCidr(cidr ?? "");
  if (!block) return;
  const blockLength = lengthOf(cidr ?? "");
  except.forEach((text, index) => {
    const hole = parseCidr(text);
    if (hole && (lengthOf(text) <= blockLength || !cidrContains(block, hole.network)))
      context.invalid(["except", index], text, `be a smaller range inside ${context.show(cidr)}`);
  });
}
