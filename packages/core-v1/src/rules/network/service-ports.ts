import { portNumberOrName } from "@kubekinds/apimachinery/internal";
import { duplicate, type RuleContext, SHORT_LIST, type Wire } from "@kubekinds/runtime/internal";
import { ServicePort_protocol } from "../../../generated/defaults.js";
import type { IServicePort, IServiceSpec } from "../../../generated/types.js";

type Port = Wire<IServicePort>;

const KUBELET_PORT = 10250;

export function checkServicePort({ targetPort }: Port, context: RuleContext): void {
  if (targetPort) portNumberOrName(targetPort, context, "targetPort");
}

function mayRepeat(ports: Port[], field: "port" | "nodePort"): boolean {
  if (ports.length > SHORT_LIST) return true;
  for (let index = 1; index < ports.length; index++) {
    const number = (ports[index] as Port)[field];
    for (let earlier = 0; number && earlier < index; earlier++) if (ports[earlier]?.[field] === number) return true;
  }
  return false;
}

/** A number may be repeated only with another protocol. */
function verifyDistinct(ports: Port[], field: "port" | "nodePort", context: RuleContext): void {
  if (!mayRepeat(ports, field)) return;
  const seen = new Set<string>();
  ports.forEach((port, index) => {
    if (!port[field]) return;
    const key = `${port[field]}/${port.protocol || ServicePort_protocol}`;
    if (seen.has(key)) duplicate(port[field], context, ["ports", index, field]);
    seen.add(key);
  });
}

/** `initNodePorts` lets two protocols share a node port only if they share the Service's port too. */
function verifyAllocations({ ports, healthCheckNodePort }: Wire<IServiceSpec>, context: RuleContext): void {
  const owners = new Map<number, Port["port"]>();
  ports?.forEach(({ port, nodePort }, index) => {
    if (!nodePort) return;
    // The range of node ports is a setting of the cluster, and a dry run takes any number, so this is only a warning.
    if (nodePort < 0 || nodePort > 65535)
      context.warn(
        "range",
        ["ports", index, "nodePort"],
        `${context.found(nodePort)}, which is in no cluster's range of node ports`,
      );
    if (!owners.has(nodePort)) owners.set(nodePort, port);
    else if (owners.get(nodePort) !== port) duplicate(nodePort, context, ["ports", index, "nodePort"]);
  });
  if (healthCheckNodePort && owners.has(healthCheckNodePort))
    context.invalid("healthCheckNodePort", healthCheckNodePort, "differ from every nodePort", "duplicate");
}

function hasNodePort({ nodePort }: Port): boolean {
  return !!nodePort;
}

function forbidKubeletPort(ports: Port[], context: RuleContext): void {
  for (const [index, { port }] of ports.entries())
    if (port === KUBELET_PORT)
      context.invalid(["ports", index, "port"], port, "not be the kubelet's port on a LoadBalancer before 1.33");
}

export function verifyServicePorts(spec: Wire<IServiceSpec>, type: string, context: RuleContext): void {
  const { ports } = spec;
  if (!ports?.length) {
    if (type !== "ExternalName" && spec.clusterIP !== "None") context.required("ports", 'unless clusterIP is "None"');
    return;
  }
  verifyDistinct(ports, "port", context);
  if (type === "ClusterIP") {
    for (let index = 0; index < ports.length; index++)
      if (ports[index]?.nodePort)
        context.forbidden(["ports", index, "nodePort"], "unless type is NodePort or LoadBalancer");
    return;
  }
  if (type === "LoadBalancer" && context.release < 33) forbidKubeletPort(ports, context);
  if (!ports.some(hasNodePort)) return;
  verifyDistinct(ports, "nodePort", context);
  if (type !== "ExternalName") verifyAllocations(spec, context);
}
