// The addresses that a load balancer's controller writes to a Service or an Ingress.
import { dnsSubdomain, legacyIp } from "@kubekinds/apimachinery/internal";
import type { ILoadBalancerIngress, IService, IServiceStatus } from "@kubekinds/core-v1";
import { allowOnly, eachIn, oldValue, parseIp, type RuleContext, type Wire } from "@kubekinds/runtime/internal";

type Status = Wire<IServiceStatus>;

function eachAddress(
  { loadBalancer }: Status,
  context: RuleContext,
  visit: (address: Wire<ILoadBalancerIngress>) => void,
): void {
  context.within("loadBalancer", loadBalancer, () => eachIn(context, "ingress", loadBalancer?.ingress, visit));
}

export function ingressStatus(status: Status, context: RuleContext): void {
  // An address that is already stored passes, however it is spelt.
  const stored = new Set((oldValue(context) as Status | undefined)?.loadBalancer?.ingress?.map(({ ip }) => ip));
  eachAddress(status, context, ({ ip, hostname }) => {
    if (ip && !stored.has(ip)) legacyIp(ip, context, "ip");
    if (hostname && parseIp(hostname)) context.invalid("hostname", hostname, "be a host name; an address goes in ip");
    else if (hostname) dnsSubdomain(hostname, context, "hostname");
  });
}

export function serviceStatus(status: Status, context: RuleContext, { spec }: Wire<IService>): void {
  if (spec && spec.type !== "LoadBalancer" && status.loadBalancer?.ingress?.length) {
    context.forbidden("loadBalancer.ingress", "unless the Service's type is LoadBalancer");
    return;
  }
  ingressStatus(status, context);
  eachAddress(status, context, ({ ip, ipMode }) => {
    if (ipMode == null) return;
    if (ip) allowOnly(ipMode, context, ["VIP", "Proxy"], "ipMode");
    else context.forbidden("ipMode", "without ip");
  });
}
