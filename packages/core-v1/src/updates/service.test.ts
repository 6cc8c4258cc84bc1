import { Service } from "@kubekinds/core-v1/updates";
import { updateTable } from "@kubekinds/testing";

const service = {
  apiVersion: "v1",
  kind: "Service",
  metadata: { name: "web" },
  spec: { selector: { app: "web" }, ports: [{ port: 80 }] },
};
const pinned = { "spec.clusterIP": "10.96.0.20" };
const headless = { "spec.clusterIP": "None" };
const external = { "spec.type": "ExternalName", "spec.externalName": "example.com" };
const nodePort = { "spec.type": "NodePort", "spec.ports.0.nodePort": 30080 };
const balanced = { "spec.type": "LoadBalancer", "spec.externalTrafficPolicy": "Local" };
const dual = { "spec.ipFamilyPolicy": "RequireDualStack" };
const applied = { apply: "server" };

updateTable(Service, service, [
  ["its address is carried over", pinned, { "spec.clusterIP": undefined }, []],
  ["and cannot change", pinned, { "spec.clusterIP": "10.96.0.21" }, ["forbidden spec.clusterIP"]],
  ["not by an apply either", pinned, { "spec.clusterIP": "10.96.0.21" }, ["forbidden spec.clusterIP"], applied],
  ["it cannot become headless", {}, headless, ["forbidden spec.clusterIP"]],
  ["a headless one stays so", headless, { "spec.clusterIP": undefined }, []],
  [
    "and so cannot get node ports",
    headless,
    { "spec.clusterIP": undefined, "spec.type": "NodePort" },
    ["invalid spec.clusterIP"],
  ],
  ["only the cluster knows an address that it chose", {}, pinned, ["warning unchecked spec.clusterIP"]],
  ["ExternalName drops the address", pinned, external, []],
  ["also in an apply", {}, external, [], applied],
  [
    "and the way back may choose one",
    external,
    { "spec.type": undefined, "spec.externalName": undefined, ...headless },
    [],
  ],
  ["ClusterIP drops the node ports", nodePort, { "spec.type": "ClusterIP" }, []],
  [
    "unless they change too",
    nodePort,
    { "spec.type": "ClusterIP", "spec.ports.0.nodePort": 30081 },
    ["forbidden spec.ports[0].nodePort"],
  ],
  ["a node port can change", nodePort, { "spec.ports.0.nodePort": 30081 }, []],
  [
    "leaving LoadBalancer drops its fields",
    { ...balanced, "spec.loadBalancerClass": "a" },
    { "spec.type": "ClusterIP" },
    [],
    applied,
  ],
  [
    "a balancer's class is immutable",
    balanced,
    { "spec.loadBalancerClass": "a" },
    ["forbidden spec.loadBalancerClass"],
  ],
  [
    "so is its health check's port",
    { ...balanced, "spec.healthCheckNodePort": 30090 },
    { "spec.healthCheckNodePort": 30091 },
    ["forbidden spec.healthCheckNodePort"],
  ],
  ["a second family can come", {}, dual, []],
  ["and go with SingleStack", dual, { "spec.ipFamilyPolicy": "SingleStack" }, [], applied],
  ["but not without it", dual, { "spec.ipFamilies": ["IPv4"] }, ["forbidden spec.ipFamilies"]],
  [
    "the first family is immutable",
    { ...dual, "spec.ipFamilies": ["IPv6", "IPv4"] },
    { "spec.ipFamilies": ["IPv4", "IPv6"] },
    ["forbidden spec.ipFamilies[0]"],
  ],
  [
    "the policy is carried over",
    { ...dual, "spec.ipFamilies": ["IPv4", "IPv6"] },
    { "spec.ipFamilyPolicy": undefined },
    [],
  ],
  [
    "a loosely written range may stay",
    { ...balanced, "spec.loadBalancerSourceRanges": ["010.0.0.0/8"] },
    { "spec.loadBalancerSourceRanges.1": "011.0.0.0/8" },
    ["warning invalid spec.loadBalancerSourceRanges[0]", "invalid spec.loadBalancerSourceRanges[1]"],
  ],
]);
