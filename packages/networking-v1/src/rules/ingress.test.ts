import { Ingress, IngressClass } from "@kubekinds/networking-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const named = (kind, spec) => ({ apiVersion: "networking.k8s.io/v1", kind, metadata: { name: "web" }, spec });

describe("an Ingress", () => {
  const backend = { service: { name: "web", port: { number: 80 } } };
  const rule = { host: "*.example.com", http: { paths: [{ path: "/", pathType: "Prefix", backend }] } };
  const [AT, PATH] = ["spec.rules.0.http.paths.0", "spec.rules[0].http.paths[0]"];
  const annotated = { "metadata.annotations": { "kubernetes.io/ingress.class": "a" } };
  const ANNOTATION = 'metadata.annotations["kubernetes.io/ingress.class"]';
  ruleTable(Ingress, named("Ingress", { rules: [rule] }), [
    ["routes something", { spec: {} }, ["required spec.rules"]],
    ["may have only a default", { spec: { defaultBackend: backend } }, []],
    ["has no address as a host", { "spec.rules.0.host": "10.0.0.1" }, ["invalid spec.rules[0].host"]],
    ["has a wildcard only in front", { "spec.rules.0.host": "a.*.com" }, ["invalid spec.rules[0].host"]],
    ["secures named hosts", { "spec.tls": [{ hosts: ["10.0.0.1", ""] }] }, ["invalid spec.tls[0].hosts[1]"]],
    ["has a path for a prefix", { [`${AT}.path`]: "" }, [`required ${PATH}.path`]],
    ["has a clean one", { [`${AT}.path`]: "/a/.." }, [`invalid ${PATH}.path`]],
    ["leaves others to the controller", { [`${AT}.path`]: "//(.*)", [`${AT}.pathType`]: "ImplementationSpecific" }, []],
    [
      "has absolute paths",
      { [`${AT}.path`]: "a", [`${AT}.pathType`]: "ImplementationSpecific" },
      [`invalid ${PATH}.path`],
    ],
    ["has a backend", { [`${AT}.backend`]: {} }, [`required ${PATH}.backend`]],
    [
      "has one backend",
      { [`${AT}.backend.resource`]: { kind: "A", name: "b" } },
      [`forbidden ${PATH}.backend.resource`],
    ],
    [
      "has no empty group",
      { [`${AT}.backend`]: { resource: { apiGroup: "", kind: "A", name: "b" } } },
      [`invalid ${PATH}.backend.resource.apiGroup`],
    ],
    ["has a port", { [`${AT}.backend.service.port.number`]: 0 }, [`required ${PATH}.backend.service.port`]],
    ["has one port", { [`${AT}.backend.service.port.name`]: "http" }, [`forbidden ${PATH}.backend.service.port.name`]],
    ["warns of the class annotation", annotated, [`warning deprecated ${ANNOTATION}`]],
    ["may repeat its class there", { ...annotated, "spec.ingressClassName": "a" }, []],
    ["has one class", { ...annotated, "spec.ingressClassName": "b" }, [`invalid ${ANNOTATION}`]],
  ]);
});

describe("an IngressClass", () =>
  ruleTable(
    IngressClass,
    named("IngressClass", { controller: "example.com/a/b", parameters: { kind: "A", name: "b" } }),
    [
      ["has a controller with a path", { "spec.controller": "nginx" }, ["invalid spec.controller"]],
      [
        "needs a namespace in that scope",
        { "spec.parameters.scope": "Namespace" },
        ["required spec.parameters.namespace"],
      ],
      ["has none by default", { "spec.parameters.namespace": "" }, ["forbidden spec.parameters.namespace"]],
    ],
  ));
