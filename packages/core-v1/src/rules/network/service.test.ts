import { Service } from "@kubekinds/core-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const service = {
  apiVersion: "v1",
  kind: "Service",
  metadata: { name: "web" },
  spec: { selector: { app: "web" }, ports: [{ name: "http", port: 80 }] },
};
const in134 = { kubernetesVersion: "1.34" };
const in132 = { kubernetesVersion: "1.32" };
const headless = { "spec.clusterIP": "None" };
const balanced = { "spec.type": "LoadBalancer" };
const external = { "spec.type": "ExternalName", "spec.externalName": "db.example.com." };

describe("a Service", () =>
  ruleTable(Service, service, [
    [
      "warns of an old name for nearness",
      { "spec.trafficDistribution": "PreferClose" },
      ["warning deprecated spec.trafficDistribution"],
    ],
    ["starts with a letter before 1.36", { "metadata.name": "1web" }, ["invalid metadata.name"], in134],
    ["may start with a digit since", { "metadata.name": "1web" }, []],
    ["selects by labels", { "spec.selector.app": "a b" }, ["invalid spec.selector.app"]],
    ["may be an alias", { ...external, "spec.ports": undefined }, []],
    ["needs the alias's name", { "spec.type": "ExternalName" }, ["required spec.externalName"]],
    ["has no address as an alias", { ...external, ...headless }, ["forbidden spec.clusterIP"]],
    ["warns of an idle alias", { "spec.externalName": "_" }, ["warning forbidden spec.externalName"]],
    ["drops idle affinity settings", { "spec.sessionAffinityConfig.clientIP.timeoutSeconds": 0 }, []],
    [
      "keeps affinity for a day at most",
      { "spec.sessionAffinity": "ClientIP", "spec.sessionAffinityConfig.clientIP.timeoutSeconds": 86401 },
      ["range spec.sessionAffinityConfig.clientIP.timeoutSeconds"],
    ],
    [
      "warns of affinity when headless",
      { ...headless, "spec.sessionAffinity": "ClientIP" },
      ["warning forbidden spec.sessionAffinity"],
    ],
    [
      "has no outside policy inside",
      { "spec.externalTrafficPolicy": "Local" },
      ["forbidden spec.externalTrafficPolicy"],
    ],
    [
      "has one with external IPs",
      { "spec.externalTrafficPolicy": "Local", "spec.externalIPs": ["1.2.3.4"] },
      [],
      in134,
    ],
    ["warns of external IPs in 1.36", { "spec.externalIPs": ["1.2.3.4"] }, ["warning deprecated spec.externalIPs"]],
    [
      "only says that an alias ignores them",
      { ...external, "spec.externalIPs": ["1.2.3.4"] },
      ["warning forbidden spec.externalIPs"],
    ],
    ["has no loopback outside", { "spec.externalIPs": ["127.0.0.1"] }, ["invalid spec.externalIPs[0]"], in134],
    [
      "prefers the same node only from 1.34",
      { "spec.trafficDistribution": "PreferSameNode" },
      ["unavailable spec.trafficDistribution"],
      { kubernetesVersion: "1.31" },
    ],
    [
      "has one topology mode",
      {
        "metadata.annotations": {
          "service.kubernetes.io/topology-mode": "Auto",
          "service.kubernetes.io/topology-aware-hints": "auto",
        },
      },
      [
        'invalid metadata.annotations["service.kubernetes.io/topology-mode"]',
        'warning deprecated metadata.annotations["service.kubernetes.io/topology-aware-hints"]',
      ],
    ],
  ]));

describe("its ports", () => {
  const onNodes = (...ports) => ({ "spec.type": "NodePort", "spec.ports": ports });
  const tcp = { name: "tcp", port: 53, nodePort: 30053 };
  const udp = { ...tcp, name: "udp", protocol: "UDP" };
  ruleTable(Service, service, [
    ["are required", { "spec.ports": [] }, ["required spec.ports"]],
    ["unless it is headless", { "spec.ports": [], ...headless }, []],
    ["need names if several", { "spec.ports.1": { port: 81 } }, ["required spec.ports[1].name"]],
    ["have different names", { "spec.ports.1": { name: "http", port: 81 } }, ["duplicate spec.ports[1].name"]],
    [
      "have different numbers",
      { "spec.ports.1": { name: "b", port: 80, protocol: "TCP" } },
      ["duplicate spec.ports[1].port"],
    ],
    [
      "however many there are",
      { "spec.ports": [..."123456781"].map((digit, index) => ({ name: `p${index}`, port: +digit })) },
      ["duplicate spec.ports[8].port"],
    ],
    ["default a target of 0", { "spec.ports.0.targetPort": 0 }, []],
    ["have no quoted number as a target", { "spec.ports.0.targetPort": "80" }, ["invalid spec.ports[0].targetPort"]],
    ["are not on nodes by default", { "spec.ports.0.nodePort": 30080 }, ["forbidden spec.ports[0].nodePort"]],
    ["share a node port across protocols", onNodes(tcp, udp), []],
    ["but only for one port", onNodes(tcp, { ...udp, port: 54 }), ["duplicate spec.ports[1].nodePort"]],
    ["warn of an impossible node port", onNodes({ ...tcp, nodePort: 70000 }), ["warning range spec.ports[0].nodePort"]],
  ]);
});

describe("its addresses", () => {
  const both = { "spec.clusterIP": "10.96.7.7", "spec.clusterIPs": ["10.96.7.7", "fd00:10:96::77"] };
  const dual = { ...both, "spec.ipFamilyPolicy": "PreferDualStack" };
  ruleTable(Service, service, [
    ["are addresses", { "spec.clusterIP": "none" }, ["invalid spec.clusterIP"]],
    ["exist for a NodePort", { ...headless, "spec.type": "NodePort" }, ["invalid spec.clusterIP"]],
    ["may be of two families", dual, []],
    ["need a policy for that", both, ["invalid spec.ipFamilyPolicy"]],
    ["are not of one family twice", { ...dual, "spec.clusterIPs.1": "10.96.7.8" }, ["invalid spec.clusterIPs[1]"]],
    ["start with clusterIP", { ...dual, "spec.clusterIP": "10.96.7.8" }, ["invalid spec.clusterIPs[0]"]],
    [
      "end at None",
      { ...headless, "spec.clusterIPs": ["None", "fd00::1"], "spec.ipFamilyPolicy": "PreferDualStack" },
      ["forbidden spec.clusterIPs[1]"],
    ],
    ["need clusterIP", { "spec.clusterIPs": ["None"] }, ["forbidden spec.clusterIPs"]],
    ["follow ipFamilies", { "spec.clusterIP": "10.96.7.7", "spec.ipFamilies": ["IPv6"] }, ["invalid spec.clusterIP"]],
    [
      "are dual when headless and unselected",
      { ...headless, "spec.selector": {}, "spec.ipFamilies": ["IPv4", "IPv6"] },
      [],
    ],
    ["warn of leading zeros", { "spec.clusterIP": "10.096.7.7" }, ["warning invalid spec.clusterIP"], in134],
    ["refuse them in 1.36", { "spec.clusterIP": "10.096.7.7" }, ["invalid spec.clusterIP"]],
  ]);
});

describe("its load balancer", () => {
  const RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges";
  ruleTable(Service, service, [
    [
      "is the only type with ranges in an annotation",
      { "metadata.annotations": { [RANGES]: "10.0.0.0/8" } },
      [`forbidden metadata.annotations["${RANGES}"]`],
    ],
    [
      "has fields of its own",
      {
        "spec.loadBalancerClass": "a",
        "spec.allocateLoadBalancerNodePorts": false,
        "spec.loadBalancerSourceRanges": ["::/0"],
      },
      ["loadBalancerClass", "allocateLoadBalancerNodePorts", "loadBalancerSourceRanges"].map(
        (field) => `forbidden spec.${field}`,
      ),
    ],
    [
      "keeps off the kubelet's port before 1.33",
      { ...balanced, "spec.ports.0.port": 10250 },
      ["invalid spec.ports[0].port"],
      in132,
    ],
    ["may use it since", { ...balanced, "spec.ports.0.port": 10250 }, [], { kubernetesVersion: "1.33" }],
    ["takes any text as its address", { ...balanced, "spec.loadBalancerIP": "auto" }, []],
    [
      "warns of that before 1.33",
      { ...balanced, "spec.loadBalancerIP": "auto" },
      ["warning invalid spec.loadBalancerIP"],
      in132,
    ],
    [
      "warns of padding but not of host bits then",
      { ...balanced, "spec.loadBalancerSourceRanges": ["10.0.0.1/8", " 10.0.0.0/8"] },
      ["warning invalid spec.loadBalancerSourceRanges[1]"],
      in132,
    ],
    ["takes padded ranges", { ...balanced, "spec.loadBalancerSourceRanges": [" 10.0.0.0/8 "] }, []],
    [
      "takes no bare address",
      { ...balanced, "spec.loadBalancerSourceRanges": ["10.0.0.1"] },
      ["invalid spec.loadBalancerSourceRanges[0]"],
    ],
    ["takes ranges from an annotation", { ...balanced, "metadata.annotations": { [RANGES]: "10.0.0.0/8, ::/0" } }, []],
    [
      "checks those",
      { ...balanced, "metadata.annotations": { [RANGES]: "10.0.0.0/8," } },
      [`invalid metadata.annotations["${RANGES}"]`],
    ],
    [
      "checks health only if local",
      { ...balanced, "spec.healthCheckNodePort": 30100 },
      ["forbidden spec.healthCheckNodePort"],
    ],
    [
      "checks health on a port of its own",
      {
        ...balanced,
        "spec.externalTrafficPolicy": "Local",
        "spec.healthCheckNodePort": 30100,
        "spec.ports.0.nodePort": 30100,
      },
      ["duplicate spec.healthCheckNodePort"],
    ],
  ]);
});
