import { Endpoints, Namespace, Node, ResourceQuota } from "@kubekinds/core-v1/updates";
import { updateTable } from "@kubekinds/testing";
import { describe } from "vitest";

const object = (kind, rest) => ({ apiVersion: "v1", kind, metadata: { name: "a" }, ...rest });

describe("Node", () => {
  updateTable(Node, object("Node"), [
    ["can get a range and a provider", {}, { "spec.podCIDR": "10.1.0.0/24", "spec.providerID": "a" }, []],
    [
      "then keeps the range",
      { "spec.podCIDR": "10.1.0.0/24" },
      { "spec.podCIDR": "10.2.0.0/24" },
      ["forbidden spec.podCIDR"],
    ],
    ["and the provider", { "spec.providerID": "a" }, { "spec.providerID": undefined }, ["forbidden spec.providerID"]],
    [
      "cannot get an externalID",
      {},
      { "spec.externalID": "a" },
      ["forbidden spec.externalID", "warning deprecated spec.externalID"],
    ],
  ]);
});

describe("Namespace", () => {
  updateTable(Namespace, object("Namespace"), [
    ["a change to spec.finalizers is ignored", {}, { "spec.finalizers": ["not valid"] }, []],
  ]);
});

describe("ResourceQuota", () => {
  updateTable(
    ResourceQuota,
    object("ResourceQuota", { spec: { hard: { pods: 1 }, scopes: ["BestEffort", "Terminating"] } }),
    [
      [
        "its limits and the order of its scopes can change",
        {},
        { "spec.hard.pods": 2, "spec.scopes": ["Terminating", "BestEffort"] },
        [],
      ],
      ["its scopes cannot", {}, { "spec.scopes": ["BestEffort"] }, ["forbidden spec.scopes"]],
    ],
  );
});

describe("Endpoints", () => {
  const loopback = { subsets: [{ addresses: [{ ip: "127.0.0.1" }] }] };
  const FAULT = "invalid subsets[0].addresses[0].ip";
  const labelled = { "metadata.labels.a": "b" };
  const DEPRECATED = "warning deprecated apiVersion";
  updateTable(
    { check: (value, options) => Endpoints.check(value, { kubernetesVersion: "1.32", ...options }) },
    object("Endpoints"),
    [
      [
        "unchanged subsets are not checked",
        loopback,
        labelled,
        [`warning ${FAULT}`, DEPRECATED],
        { kubernetesVersion: "1.33" },
      ],
      [
        "changed ones are",
        loopback,
        { "subsets.0.ports": [{ port: 80 }] },
        [FAULT, DEPRECATED],
        { kubernetesVersion: "1.33" },
      ],
      ["before 1.33, all are", loopback, labelled, [FAULT]],
    ],
  );
});
