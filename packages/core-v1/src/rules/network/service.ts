import {
  dns1035Label,
  dnsLabel,
  dnsSubdomain,
  legacyCidr,
  portNumber,
  preferredCidrSpelling,
  preferredIp,
  preferredIpSpelling,
} from "@kubekinds/apimachinery/internal";
import { inRange, type Path, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IService, IServiceSpec } from "../../../generated/types.js";
import { annotationOf, annotationPath, deprecatedAnnotation } from "../annotations.js";
import { verifyClusterIps } from "./cluster-ips.js";
import { verifyServicePorts } from "./service-ports.js";

type Spec = Wire<IServiceSpec>;

const SOURCE_RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges";
const TOPOLOGY_HINTS = "service.kubernetes.io/topology-aware-hints";
const TOPOLOGY_MODE = "service.kubernetes.io/topology-mode";
const HEADLESS = 'clusterIP is "None"';
const UNLESS_BALANCED = "unless type is LoadBalancer";

/** It may start with a digit from 1.36. */
export function serviceName(name: string, report: Report, path: Path = ""): void {
  (report.release < 36 ? dns1035Label : dnsLabel)(name, report, path);
}

function verifyExternalName(spec: Spec, report: Report): void {
  const name = spec.externalName?.replace(/\.$/, "");
  if (name) dnsSubdomain(name, report, "externalName");
  else report.required("externalName", "when type is ExternalName");
  for (const field of ["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"] as const)
    if (spec[field]?.length) report.forbidden(field, "when type is ExternalName");
}

function verifyBalancerFields(spec: Spec, isBalanced: boolean, report: Report): void {
  const { loadBalancerSourceRanges: ranges, healthCheckNodePort } = spec;
  if (isBalanced) {
    ranges?.forEach((range, index) => {
      legacyCidr(range.trim(), report, ["loadBalancerSourceRanges", index]);
      if (report.release < 33) preferredCidrSpelling(range, report, ["loadBalancerSourceRanges", index]);
    });
  } else {
    if (ranges?.length) report.forbidden("loadBalancerSourceRanges", UNLESS_BALANCED);
    if (spec.loadBalancerClass) report.forbidden("loadBalancerClass", UNLESS_BALANCED);
    if (spec.allocateLoadBalancerNodePorts != null) report.forbidden("allocateLoadBalancerNodePorts", UNLESS_BALANCED);
  }
  if (!healthCheckNodePort) return;
  if (isBalanced && spec.externalTrafficPolicy === "Local")
    portNumber(healthCheckNodePort, report, "healthCheckNodePort");
  else report.forbidden("healthCheckNodePort", `${UNLESS_BALANCED} and externalTrafficPolicy is Local`);
}

function verifyTraffic(spec: Spec, type: string, report: Report): void {
  const { trafficDistribution } = spec;
  if (spec.externalTrafficPolicy && (type === "ExternalName" || (type === "ClusterIP" && !spec.externalIPs?.length)))
    report.forbidden("externalTrafficPolicy", "unless type is NodePort or LoadBalancer, or ClusterIP with externalIPs");
  // With any other affinity, the server drops the settings.
  if (spec.sessionAffinity === "ClientIP") {
    const seconds = spec.sessionAffinityConfig?.clientIP?.timeoutSeconds;
    inRange(seconds, report, 1, 86400, "sessionAffinityConfig.clientIP.timeoutSeconds");
  }
  if (trafficDistribution === "PreferClose") {
    if (report.release >= 35)
      report.warn("deprecated", "trafficDistribution", "PreferClose is now called PreferSameZone");
  } else if (trafficDistribution && report.release < 34)
    report.invalid("trafficDistribution", trafficDistribution, 'be "PreferClose" before 1.34', "unavailable");
}

function warnOfIdle(field: string, when: string, report: Report): void {
  report.warn("forbidden", field, `has no effect when ${when}`);
}

function warnOfIdleFields(spec: Spec, type: string, report: Report): void {
  if (spec.externalName && type !== "ExternalName") warnOfIdle("externalName", `type is ${type}`, report);
  if (spec.clusterIP !== "None" || report.release < 34) return;
  if (spec.loadBalancerIP) warnOfIdle("loadBalancerIP", HEADLESS, report);
  if (spec.sessionAffinity === "ClientIP") warnOfIdle("sessionAffinity", HEADLESS, report);
}

function warnOfExternalIps({ externalIPs, clusterIP }: Spec, type: string, report: Report): void {
  if (!externalIPs?.length) return;
  if (type === "ExternalName") warnOfIdle("externalIPs", `type is ${type}`, report);
  else if (clusterIP === "None" && report.release >= 34) warnOfIdle("externalIPs", HEADLESS, report);
  else if (report.release >= 36)
    report.warn("deprecated", "externalIPs", "is deprecated; use a LoadBalancer or a Gateway");
  if (report.release < 33)
    for (const [index, address] of externalIPs.entries()) preferredIpSpelling(address, report, ["externalIPs", index]);
}

/** The server stores any text here. */
function warnOfBalancerIp(address: string, report: Report): void {
  if (preferredIp(address)) preferredIpSpelling(address, report, "loadBalancerIP");
  else if (report.release < 33)
    report.warn("invalid", "loadBalancerIP", `found ${report.show(address)}, which is no IP address`);
}

/** Most Services set nothing else. */
function hasOnlyPortsAndSelector(spec: Spec): boolean {
  for (const key in spec) if (key !== "ports" && key !== "selector" && key !== "type") return false;
  return true;
}

export function checkServiceSpec(spec: Spec, report: Report): void {
  const type = spec.type || "ClusterIP";
  verifyServicePorts(spec, type, report);
  if (type === "ExternalName") verifyExternalName(spec, report);
  else if (hasOnlyPortsAndSelector(spec)) return;
  else verifyClusterIps(spec, report);
  if (spec.clusterIP === "None" && (type === "NodePort" || type === "LoadBalancer"))
    report.invalid("clusterIP", "None", `be an address or unset when type is ${type}`);
  verifyBalancerFields(spec, type === "LoadBalancer", report);
  verifyTraffic(spec, type, report);
  warnOfIdleFields(spec, type, report);
  warnOfExternalIps(spec, type, report);
  if (spec.loadBalancerIP) warnOfBalancerIp(spec.loadBalancerIP, report);
}

export function checkService(service: Wire<IService>, report: Report): void {
  if (!service.metadata?.annotations) return;
  const hints = annotationOf(service, TOPOLOGY_HINTS);
  const mode = annotationOf(service, TOPOLOGY_MODE);
  deprecatedAnnotation(service, report, TOPOLOGY_HINTS, `use ${TOPOLOGY_MODE}`);
  if (hints !== undefined && mode !== undefined && hints !== mode)
    report.invalid(annotationPath(TOPOLOGY_MODE), mode, `be the same as ${TOPOLOGY_HINTS}`);

  const ranges = annotationOf(service, SOURCE_RANGES)?.trim();
  if (ranges === undefined || service.spec?.loadBalancerSourceRanges?.length) return;
  if (service.spec?.type !== "LoadBalancer") report.forbidden(annotationPath(SOURCE_RANGES), UNLESS_BALANCED);
  else if (ranges)
    for (const range of ranges.split(",")) legacyCidr(range.trim(), report, annotationPath(SOURCE_RANGES));
}
