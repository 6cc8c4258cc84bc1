// What a cluster allocates to a Service, and carries over from one version of it to the next.
import { ipFamily } from "@kubekinds/runtime/internal";
import { isEqual, type Stored } from "@kubekinds/runtime/internal/updates";
import type { IService, IServiceSpec } from "../../generated/types.js";

type Service = Stored<IService>;
type Spec = Stored<IServiceSpec>;

/** These stand for what the cluster chose, where the previous manifest does not say. No real Service has them. */
const UNKNOWN_ADDRESSES: Record<string, string> = { IPv4: "192.0.2.0", IPv6: "2001:db8::" };
const UNKNOWN_PORT = 1;

export const isUnknown = (value: unknown): boolean =>
  [UNKNOWN_PORT, ...Object.values(UNKNOWN_ADDRESSES)].includes(value as string);

export const hasClusterIp = ({ type }: Spec): boolean => type !== "ExternalName";
export const hasHealthCheck = (spec: Spec): boolean =>
  spec.type === "LoadBalancer" && spec.externalTrafficPolicy === "Local";
export const mayHaveNodePorts = ({ type }: Spec): boolean => type === "NodePort" || type === "LoadBalancer";
export const allocatesNodePorts = (spec: Spec): boolean =>
  mayHaveNodePorts(spec) && spec.allocateLoadBalancerNodePorts !== false;
const isExternal = (spec: Spec): boolean =>
  mayHaveNodePorts(spec) || (spec.type === "ClusterIP" && !!spec.externalIPs?.length);
const nodePortsOf = ({ ports = [] }: Spec): number[] => ports.flatMap(({ nodePort }) => nodePort ?? []);

/** The cluster is taken to have both families, with IPv4 first (initIPFamilyFields). */
export function fillFamilies(spec: Spec): void {
  const { clusterIP, clusterIPs = [], ipFamilies = [], selector } = spec;
  spec.ipFamilyPolicy ??= clusterIP === "None" && !selector ? "RequireDualStack" : "SingleStack";
  const ofAddresses = clusterIP === "None" ? [] : clusterIPs.flatMap((address) => ipFamily(address) ?? []);
  const [first = "IPv4", ...rest] = [...ipFamilies, ...ofAddresses.slice(ipFamilies.length)];
  const needsSecond = rest.length === 0 && spec.ipFamilyPolicy !== "SingleStack";
  spec.ipFamilies = needsSecond ? [first, first === "IPv4" ? "IPv6" : "IPv4"] : [first, ...rest];
}

export function allocateService({ spec = {} }: Service): void {
  if (!hasClusterIp(spec)) return;
  if (spec.clusterIP) spec.clusterIPs ??= [spec.clusterIP];
  // A Service that was read back has its families, and they may be fewer than its policy prefers.
  const isAllocated = spec.ipFamilyPolicy && spec.ipFamilies && spec.ipFamilies.length === spec.clusterIPs?.length;
  if (!isAllocated) fillFamilies(spec);
  if (spec.clusterIP !== "None") {
    spec.clusterIPs = (spec.ipFamilies ?? []).map(
      (family, index) => spec.clusterIPs?.[index] ?? UNKNOWN_ADDRESSES[family] ?? "",
    );
    spec.clusterIP ??= spec.clusterIPs[0] ?? "";
  }
  if (hasHealthCheck(spec)) spec.healthCheckNodePort ??= UNKNOWN_PORT;
}

/** What the new version leaves out stays as it was (patchAllocatedValues and normalizeClusterIPs). */
function keepAllocatedValues(spec: Spec, old: Spec): void {
  if (hasClusterIp(spec) && hasClusterIp(old)) {
    spec.clusterIP ??= old.clusterIP as string;
    spec.clusterIPs ??= old.clusterIPs as string[];
  }
  if (spec.clusterIP === old.clusterIP && old.clusterIPs) spec.clusterIPs ??= old.clusterIPs;
  else if (isEqual(spec.clusterIPs, old.clusterIPs)) spec.clusterIPs = spec.clusterIP ? [spec.clusterIP] : [];
  if (allocatesNodePorts(spec) && allocatesNodePorts(old)) {
    const taken = new Set(nodePortsOf(spec));
    const byName = new Map(old.ports?.map(({ name, nodePort }) => [name, nodePort]));
    for (const port of spec.ports ?? []) {
      const nodePort = byName.get(port.name);
      if (nodePort && !taken.has(nodePort)) port.nodePort ??= nodePort;
    }
  }
  if (hasHealthCheck(spec) && old.healthCheckNodePort) spec.healthCheckNodePort ??= old.healthCheckNodePort;
}

/** Going back to SingleStack gives up the second address and family, if they are not changed otherwise. */
function updateFamilies(spec: Spec, old: Spec): void {
  if (old.ipFamilyPolicy) spec.ipFamilyPolicy ??= old.ipFamilyPolicy;
  // A stand-in address follows its family, so that a change of family is reported as just that.
  for (const [index, family] of (spec.ipFamilies ?? []).entries()) {
    const address = UNKNOWN_ADDRESSES[family];
    if (!address || !spec.clusterIPs || !isUnknown(spec.clusterIPs[index])) continue;
    if (spec.clusterIP === spec.clusterIPs[index] && index === 0) spec.clusterIP = address;
    spec.clusterIPs = spec.clusterIPs.with(index, address);
  }
  if (spec.ipFamilyPolicy !== "SingleStack") return;
  for (const field of ["clusterIPs", "ipFamilies"] as const) {
    if (isEqual(spec[field], old[field])) spec[field] = spec[field]?.slice(0, 1) ?? [];
  }
}

/** What the new type has no use for is dropped, unless the update changes it too (dropTypeDependentFields). */
function dropTypeDependentFields(spec: Spec, old: Spec): void {
  const drop = (applies: (spec: Spec) => boolean, ...fields: (keyof Spec)[]): void => {
    if (applies(old) && !applies(spec) && fields.every((field) => isEqual(spec[field], old[field])))
      for (const field of fields) delete spec[field];
  };
  const isBalanced = ({ type }: Spec): boolean => type === "LoadBalancer";
  drop(hasClusterIp, "clusterIP", "clusterIPs");
  drop(hasClusterIp, "ipFamilies");
  drop(hasClusterIp, "ipFamilyPolicy");
  drop(hasHealthCheck, "healthCheckNodePort");
  drop(isBalanced, "allocateLoadBalancerNodePorts");
  drop(isBalanced, "loadBalancerClass");
  drop(isExternal, "externalTrafficPolicy");
  const oldNodePorts = new Set(nodePortsOf(old));
  if (mayHaveNodePorts(old) && !mayHaveNodePorts(spec) && nodePortsOf(spec).every((port) => oldNodePorts.has(port)))
    for (const port of spec.ports ?? []) delete port.nodePort;
}

export function prepareServiceUpdate({ spec = {} }: Service, { spec: old = {} }: Service): void {
  keepAllocatedValues(spec, old);
  if (hasClusterIp(spec)) updateFamilies(spec, old);
  dropTypeDependentFields(spec, old);
}
