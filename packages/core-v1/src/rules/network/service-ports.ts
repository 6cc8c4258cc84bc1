import { portNumberOrName } from "@kubekinds/apimachinery/internal";
import { duplicate, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IServicePort, IServiceSpec } from "../../../generated/types.js";

type Port = Wire<IServicePort>;

export function checkServicePort({ targetPort }: Port, report: Report): void {
  if (targetPort) portNumberOrName(targetPort, report, "targetPort");
}

/** One number serves once per protocol. */
function verifyDistinct(ports: Port[], field: "port" | "nodePort", report: Report): void {
  const seen = new Set<string>();
  ports.forEach((port, index) => {
    if (!port[field]) return;
    const key = `${port[field]}/${port.protocol || "TCP"}`;
    if (seen.has(key)) duplicate(port[field], report, ["ports", index, field]);
    seen.add(key);
  });
}

/** The range is the cluster's choice. Two protocols share a node port only if they share the Service's port too. */
function verifyAllocations({ ports, healthCheckNodePort }: Wire<IServiceSpec>, report: Report): void {
  const owners = new Map<number, Port["port"]>();
  ports?.forEach(({ port, nodePort }, index) => {
    if (!nodePort) return;
    // Only a real create compares with the range, and a dry run takes any number.
    if (nodePort < 0 || nodePort > 65535)
      report.warn(
        "range",
        ["ports", index, "nodePort"],
        `found ${nodePort}, which is in no cluster's range of node ports`,
      );
    if (!owners.has(nodePort)) owners.set(nodePort, port);
    else if (owners.get(nodePort) !== port) duplicate(nodePort, report, ["ports", index, "nodePort"]);
  });
  if (healthCheckNodePort && owners.has(healthCheckNodePort))
    report.invalid("healthCheckNodePort", healthCheckNodePort, "differ from every nodePort", "duplicate");
}

export function verifyServicePorts(spec: Wire<IServiceSpec>, type: string, report: Report): void {
  const { ports } = spec;
  if (!ports?.length) {
    if (type !== "ExternalName" && spec.clusterIP !== "None") report.required("ports", 'unless clusterIP is "None"');
    return;
  }
  if (ports.length > 1) verifyDistinct(ports, "port", report);
  if (type === "ClusterIP") {
    for (let index = 0; index < ports.length; index++)
      if (ports[index]?.nodePort)
        report.forbidden(["ports", index, "nodePort"], "unless type is NodePort or LoadBalancer");
    return;
  }
  if (ports.length > 1) verifyDistinct(ports, "nodePort", report);
  if (type !== "ExternalName") verifyAllocations(spec, report);
}
