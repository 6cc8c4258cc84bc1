import {
  dns1035Label,
  dnsLabel,
  dnsSubdomain,
  legacyCidr,
  portNumber,
  preferredCidrSpelling,
  preferredIpSpelling,
} from "@kubekinds/apimachinery/internal";
import {
  inRange,
  type Path,
  PreferSameTrafficDistribution,
  preferredIp,
  RelaxedServiceNameValidation,
  type RuleContext,
  unlessEnabled,
  type Wire,
} from "@kubekinds/runtime/internal";
import { ServiceSpec_type } from "../../../generated/defaults.js";
import type { IService, IServiceSpec } from "../../../generated/types.js";
import { annotationOf, annotationPath, deprecatedAnnotation } from "../annotations.js";
import { verifyClusterIps } from "./cluster-ips.js";
import { verifyServicePorts } from "./service-ports.js";

type Spec = Wire<IServiceSpec>;

const SOURCE_RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges";
const TOPOLOGY_HINTS = "service.kubernetes.io/topology-aware-hints";
const TOPOLOGY_MODE = "service.kubernetes.io/topology-mode";
const HEADLESS = 'clusterIP is "None"';
const UNLESS_LOAD_BALANCER = "unless type is LoadBalancer";

export function serviceName(name: string, context: RuleContext, path: Path = ""): void {
  (context.enabled(RelaxedServiceNameValidation) ? dnsLabel : dns1035Label)(name, context, path);
}

function verifyExternalName(spec: Spec, context: RuleContext): void {
  const name = spec.externalName?.replace(/\.$/, "");
  if (name) dnsSubdomain(name, context, "externalName");
  else context.required("externalName", "when type is ExternalName");
  for (const field of ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"] as const)
    if (spec[field]?.length) context.forbidden(field, "when type is ExternalName");
}

function verifyBalancerFields(spec: Spec, isLoadBalancer: boolean, context: RuleContext): void {
  const { loadBalancerSourceRanges: ranges, healthCheckNodePort } = spec;
  if (isLoadBalancer) {
    ranges?.forEach((range, index) => {
      legacyCidr(range.trim(), context, ["loadBalancerSourceRanges", index]);
      if (context.release < 33) preferredCidrSpelling(range, context, ["loadBalancerSourceRanges", index]);
    });
  } else {
    if (ranges?.length) context.forbidden("loadBalancerSourceRanges", UNLESS_LOAD_BALANCER);
    if (spec.loadBalancerClass) context.forbidden("loadBalancerClass", UNLESS_LOAD_BALANCER);
    if (spec.allocateLoadBalancerNodePorts != null)
      context.forbidden("allocateLoadBalancerNodePorts", UNLESS_LOAD_BALANCER);
  }
  if (!healthCheckNodePort) return;
  if (isLoadBalancer && spec.externalTrafficPolicy === "Local")
    portNumber(healthCheckNodePort, context, "healthCheckNodePort");
  else context.forbidden("healthCheckNodePort", `${UNLESS_LOAD_BALANCER} and externalTrafficPolicy is Local`);
}

function verifyTraffic(spec: Spec, type: string, context: RuleContext): void {
  const { trafficDistribution } = spec;
  if (spec.externalTrafficPolicy && (type === "ExternalName" || (type === "ClusterIP" && !spec.externalIPs?.length)))
    context.forbidden(
      "externalTrafficPolicy",
      "unless type is NodePort or LoadBalancer, or ClusterIP with externalIPs",
    );
  // With any other affinity, the server drops the settings.
  if (spec.sessionAffinity === "ClientIP") {
    const seconds = spec.sessionAffinityConfig?.clientIP?.timeoutSeconds;
    inRange(seconds, context, 1, 86400, "sessionAffinityConfig.clientIP.timeoutSeconds");
  }
  if (trafficDistribution === "PreferClose") {
    if (context.release >= 35)
      context.warn("deprecated", "trafficDistribution", "PreferClose is now called PreferSameZone");
  } else if (trafficDistribution && !context.enabled(PreferSameTrafficDistribution))
    context.invalid(
      "trafficDistribution",
      trafficDistribution,
      `be "PreferClose" ${unlessEnabled(PreferSameTrafficDistribution)}`,
      "unavailable",
    );
}

function warnOfIgnored(field: string, when: string, context: RuleContext): void {
  context.warn("forbidden", field, `has no effect when ${when}`);
}

function warnOfIgnoredFields(spec: Spec, type: string, context: RuleContext): void {
  if (spec.externalName && type !== "ExternalName") warnOfIgnored("externalName", "type is not ExternalName", context);
  if (spec.clusterIP !== "None" || context.release < 34) return;
  if (spec.loadBalancerIP) warnOfIgnored("loadBalancerIP", HEADLESS, context);
  if (spec.sessionAffinity === "ClientIP") warnOfIgnored("sessionAffinity", HEADLESS, context);
}

function warnOfExternalIps({ externalIPs, clusterIP }: Spec, type: string, context: RuleContext): void {
  if (!externalIPs?.length) return;
  if (type === "ExternalName") warnOfIgnored("externalIPs", `type is ${type}`, context);
  else if (clusterIP === "None" && context.release >= 34) warnOfIgnored("externalIPs", HEADLESS, context);
  else if (context.release >= 36)
    context.warn("deprecated", "externalIPs", "is deprecated; use a LoadBalancer or a Gateway");
  if (context.release < 33)
    for (const [index, address] of externalIPs.entries()) preferredIpSpelling(address, context, ["externalIPs", index]);
}

/** The server never validates loadBalancerIP, so these are only warnings. */
function warnOfBalancerIp(address: string, context: RuleContext): void {
  if (preferredIp(address)) preferredIpSpelling(address, context, "loadBalancerIP");
  else if (context.release < 33)
    context.warn("invalid", "loadBalancerIP", `${context.found(address)}, which is no IP address`);
}

/** True of most Services, which can then skip the rest of the checks. */
function hasOnlyPortsAndSelector(spec: Spec): boolean {
  for (const key in spec) if (key !== "ports" && key !== "selector" && key !== "type") return false;
  return true;
}

export function checkServiceSpec(spec: Spec, context: RuleContext): void {
  const type = spec.type || ServiceSpec_type;
  verifyServicePorts(spec, type, context);
  if (type === "ExternalName") verifyExternalName(spec, context);
  else if (hasOnlyPortsAndSelector(spec)) return;
  else verifyClusterIps(spec, context);
  if (spec.clusterIP === "None" && (type === "NodePort" || type === "LoadBalancer"))
    context.invalid("clusterIP", "None", `be an address or unset when type is ${type}`);
  verifyBalancerFields(spec, type === "LoadBalancer", context);
  verifyTraffic(spec, type, context);
  warnOfIgnoredFields(spec, type, context);
  warnOfExternalIps(spec, type, context);
  if (spec.loadBalancerIP) warnOfBalancerIp(spec.loadBalancerIP, context);
}

export function checkService(service: Wire<IService>, context: RuleContext): void {
  if (!service.metadata?.annotations) return;
  const hints = annotationOf(service, TOPOLOGY_HINTS);
  const mode = annotationOf(service, TOPOLOGY_MODE);
  deprecatedAnnotation(service, context, TOPOLOGY_HINTS, `use ${TOPOLOGY_MODE}`);
  if (hints !== undefined && mode !== undefined && hints !== mode)
    context.invalid(annotationPath(TOPOLOGY_MODE), mode, `be the same as ${TOPOLOGY_HINTS}`);

  const ranges = annotationOf(service, SOURCE_RANGES)?.trim();
  if (ranges === undefined || service.spec?.loadBalancerSourceRanges?.length) return;
  if (service.spec?.type !== "LoadBalancer") context.forbidden(annotationPath(SOURCE_RANGES), UNLESS_LOAD_BALANCER);
  else if (ranges)
    for (const range of ranges.split(",")) legacyCidr(range.trim(), context, annotationPath(SOURCE_RANGES));
}
