import { Ingress, NetworkPolicy, ServiceCIDR } from "@kubekinds/networking-v1/updates";
import { updateTable } from "@kubekinds/testing";
import { describe } from "vitest";

const object = (kind, spec) => ({ apiVersion: "networking.k8s.io/v1", kind, metadata: { name: "a" }, spec });
const labelled = { "metadata.labels.a": "b" };

describe("Ingress", () => {
  const backend = { service: { name: "web", port: { number: 80 } } };
  const relative = (host) => ({
    "spec.rules": [{ host, http: { paths: [{ path: "a", pathType: "Prefix", backend }] } }],
  });
  const CLASS = "kubernetes.io/ingress.class";
  updateTable(Ingress, object("Ingress", { ingressClassName: "a", defaultBackend: backend }), [
    [
      "the class annotation may come to differ",
      {},
      { "metadata.annotations": { [CLASS]: "b" } },
      [`warning invalid metadata.annotations["${CLASS}"]`],
    ],
    [
      "a bad Secret's name may stay",
      { "spec.tls": [{ secretName: "A" }] },
      labelled,
      ["warning invalid spec.tls[0].secretName"],
    ],
    ["but may not come", {}, { "spec.tls": [{ secretName: "A" }] }, ["invalid spec.tls[0].secretName"]],
    [
      "a wildcard host's bad path may stay",
      relative("*.example.com"),
      labelled,
      ["warning invalid spec.rules[0].http.paths[0].path"],
    ],
    ["another host's may not", relative("example.com"), labelled, ["invalid spec.rules[0].http.paths[0].path"]],
  ]);
});

describe("NetworkPolicy", () => {
  const selector = { matchExpressions: [{ key: "a", operator: "In", values: ["-"] }] };
  const block = (cidr) => ({ "spec.ingress": [{ from: [{ ipBlock: { cidr } }] }] });
  const CIDR = "invalid spec.ingress[0].from[0].ipBlock.cidr";
  updateTable(NetworkPolicy, object("NetworkPolicy", { podSelector: {} }), [
    [
      "a bad value in its own selector may stay",
      { "spec.podSelector": selector },
      labelled,
      ["warning invalid spec.podSelector.matchExpressions[0].values[0]"],
    ],
    [
      "one in a peer's alone may not",
      { "spec.ingress": [{ from: [{ podSelector: selector }] }] },
      labelled,
      ["invalid spec.ingress[0].from[0].podSelector.matchExpressions[0].values[0]"],
    ],
    ["a loosely written range may stay", block("010.0.0.0/8"), labelled, [`warning ${CIDR}`]],
    ["one that was never a range may not", block("a"), labelled, [CIDR]],
    ["but not become another", block("010.0.0.0/8"), block("011.0.0.0/8"), [CIDR]],
  ]);
});

describe("ServiceCIDR", () => {
  updateTable(ServiceCIDR, object("ServiceCIDR", { cidrs: ["10.200.0.0/24"] }), [
    ["can gain a second range", {}, { "spec.cidrs.1": "fd00:200::/112" }, []],
    [
      "cannot lose it",
      { "spec.cidrs.1": "fd00:200::/112" },
      { "spec.cidrs": ["10.200.0.0/24"] },
      ["forbidden spec.cidrs"],
    ],
    ["cannot change its first", {}, { "spec.cidrs.0": "10.201.0.0/24" }, ["forbidden spec.cidrs"]],
  ]);
});
