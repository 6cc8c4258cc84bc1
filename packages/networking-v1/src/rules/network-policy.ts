import { cidrContains, parseCidr } from "@kubekinds/apimachinery/internal";
import { inRange, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IIPBlock, INetworkPolicyPeer, INetworkPolicyPort } from "../../generated/types.js";

export function checkNetworkPolicyPort({ port, endPort }: Wire<INetworkPolicyPort>, report: Report): void {
  if (endPort == null) return;
  if (typeof port === "number") inRange(endPort, report, port, 65535, "endPort");
  else report.forbidden("endPort", "unless port is a number");
}

export function checkNetworkPolicyPeer(
  { ipBlock, podSelector, namespaceSelector }: Wire<INetworkPolicyPeer>,
  report: Report,
): void {
  const selector = podSelector ?? namespaceSelector;
  if (ipBlock && selector) report.forbidden("ipBlock", "together with a selector; make it a peer of its own");
  if (!ipBlock && !selector) report.error("required", "", "needs one of podSelector, namespaceSelector, ipBlock");
}

/** As written, which is what the server compares even for an IPv4 range in IPv6's notation. */
function lengthOf(cidr: string): number {
  return Number(cidr.split("/")[1]);
}

export function checkIPBlock({ cidr, except }: Wire<IIPBlock>, report: Report): void {
  const block = except && parseCidr(cidr ?? "");
  if (!block) return;
  const blockLength = lengthOf(cidr ?? "");
  except.forEach((text, index) => {
    const hole = parseCidr(text);
    if (hole && (lengthOf(text) <= blockLength || !cidrContains(block, hole.network)))
      report.invalid(["except", index], text, `be a smaller range inside ${report.show(cidr)}`);
  });
}
