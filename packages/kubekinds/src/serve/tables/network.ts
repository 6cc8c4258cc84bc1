import type { IServicePort } from "@kubekinds/core-v1";
import type { Fields } from "@kubekinds/runtime/internal";
import {
  Age,
  abridged,
  all,
  type Columns,
  field,
  first,
  joined,
  labels,
  Name,
  NONE,
  selector,
  UNSET,
  wide,
} from "./cells.js";

function balancerAddresses(object: Fields): string[] {
  const addresses = all(object, "status.loadBalancer.ingress.*").flatMap((each) => first(each, "ip", "hostname") ?? []);
  return [...new Set(addresses)].sort();
}

function externalAddresses(service: Fields): string | undefined {
  const [type, given] = [first(service, "spec.type"), all(service, "spec.externalIPs.*")];
  if (type === "ExternalName") return first(service, "spec.externalName");
  if (type === "LoadBalancer") return [...balancerAddresses(service), ...given].join(",") || "<pending>";
  return given.join(",") || NONE;
}

function servicePorts(service: Fields): string {
  const ports = all<IServicePort>(service, "spec.ports.*");
  return (
    ports.map(({ port, nodePort, protocol }) => `${port}${nodePort ? `:${nodePort}` : ""}/${protocol}`).join(",") ||
    NONE
  );
}

/** Each address with each port of its subset. The product may be huge, so only those that are shown are made. */
function endpoints(object: Fields): string {
  const subsets = all(object, "subsets.*");
  const shown: string[] = [];
  let total = 0;
  for (const subset of subsets) {
    const [ips, ports] = [all(subset, "addresses.*.ip"), all(subset, "ports.*.port")];
    const withPort = (port: string): string[] =>
      ips.slice(0, 3).map((ip) => `${ip.includes(":") ? `[${ip}]` : ip}:${port}`);
    shown.push(...(ports.length > 0 ? ports.slice(0, 3).flatMap(withPort) : ips.slice(0, 3)));
    total += ips.length * Math.max(1, ports.length);
  }
  return subsets.length > 0 ? abridged(shown, 3, ",", total) : NONE;
}

/** The server counts the rules that name no host among those that it leaves out. */
function hosts(ingress: Fields): string {
  const rules = all<{ host?: string }>(ingress, "spec.rules.*");
  const named = rules.filter(({ host }) => host);
  const isCut = named.length >= 3 && named[2] !== rules.at(-1);
  return (
    abridged(
      named.map(({ host }) => host),
      3,
      ",",
      isCut ? rules.length : 0,
    ) || "*"
  );
}

/** Such as `services/default/web`, from the fields of a reference. */
function reference(value: unknown, type: string[], name: string[]): string {
  const parts = (keys: string[]): string[] => keys.flatMap((key) => first(value, key) ?? []);
  return value ? [parts(type).join("."), ...parts(name)].join("/") : NONE;
}

export const NETWORK: Record<string, Columns> = {
  services: {
    Name,
    Type: field("spec.type"),
    "Cluster-IP": field("spec.clusterIPs.*", NONE),
    "External-IP": externalAddresses,
    "Port(s)": servicePorts,
    Age,
    Selector: wide(labels("spec.selector")),
  },
  endpoints: { Name, Endpoints: endpoints, Age },
  "endpointslices.discovery.k8s.io": {
    Name,
    AddressType: field("addressType"),
    Ports: (slice) => abridged(all<Fields>(slice, "ports.*").map(({ port, name }) => port ?? name ?? "*")) || UNSET,
    Endpoints: (slice) => abridged(all(slice, "endpoints.*.addresses.*")) || UNSET,
    Age,
  },
  "ingresses.networking.k8s.io": {
    Name,
    Class: field("spec.ingressClassName", NONE),
    Hosts: hosts,
    Address: (ingress) => balancerAddresses(ingress).join(","),
    Ports: (ingress) => (first(ingress, "spec.tls.*") ? "80, 443" : "80"),
    Age,
  },
  "ingressclasses.networking.k8s.io": {
    Name,
    Controller: field("spec.controller"),
    Parameters: (it) => reference(first(it, "spec.parameters"), ["kind", "apiGroup"], ["name"]),
    Age,
  },
  "networkpolicies.networking.k8s.io": { Name, "Pod-Selector": selector("spec.podSelector"), Age },
  "servicecidrs.networking.k8s.io": { Name, CIDRs: joined("spec.cidrs.*"), Age },
  "ipaddresses.networking.k8s.io": {
    Name,
    ParentRef: (it) => reference(first(it, "spec.parentRef"), ["resource", "group"], ["namespace", "name"]),
  },
};
