import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { IService, IServicePort, IServiceSpec } from "../../generated/types.js";

export function defaultServiceSpec(spec: Stored<IServiceSpec>): void {
  const { type, sessionAffinity, externalIPs = [] } = spec;
  if (sessionAffinity === "None") delete spec.sessionAffinityConfig;
  if (sessionAffinity === "ClientIP") spec.sessionAffinityConfig = { clientIP: {}, ...spec.sessionAffinityConfig };
  if (type === "LoadBalancer" || type === "NodePort" || (type === "ClusterIP" && externalIPs.length > 0))
    spec.externalTrafficPolicy ??= "Cluster";
  if (type !== "ExternalName") spec.internalTrafficPolicy ??= "Cluster";
  if (type === "LoadBalancer") spec.allocateLoadBalancerNodePorts ??= true;
}

export function defaultService({ spec, status }: Stored<IService>): void {
  if (spec?.type !== "LoadBalancer") return;
  for (const ingress of status?.loadBalancer?.ingress ?? []) if (ingress.ip) ingress.ipMode ??= "VIP";
}

export function defaultServicePort(port: Stored<IServicePort>): void {
  port.targetPort ||= port.port;
}

/** clusterIPs, the IP families, and any address or node port that is not given, are the cluster's to allocate. */
export function prepareServiceCreate({ spec = {} }: Stored<IService>): void {
  if (spec.type === "ExternalName") delete spec.internalTrafficPolicy;
}
