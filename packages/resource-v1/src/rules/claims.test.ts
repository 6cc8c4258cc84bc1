import { DeviceClass, ResourceClaim, ResourceClaimTemplate } from "@kubekinds/resource-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const object = (kind, spec) => ({ apiVersion: "resource.k8s.io/v1", kind, metadata: { name: "gpu" }, spec });
const exactly = { deviceClassName: "gpu.example.com" };
const in134 = { kubernetesVersion: "1.34" };

describe("ResourceClaim", () => {
  const requests = [
    { name: "main", exactly },
    { name: "spare", firstAvailable: [{ name: "large", ...exactly }] },
  ];
  const [first, at] = ["spec.devices.requests.0", "spec.devices.requests[0]"];
  const constraint = (fields) => ({ "spec.devices.constraints": [{ matchAttribute: "example.com/numa", ...fields }] });
  const constraintAt = "spec.devices.constraints[0]";
  const toleration = { [`${first}.exactly.tolerations`]: [{ operator: "Exists", value: "a" }] };
  const distinct = constraint({ matchAttribute: null, distinctAttribute: "example.com/numa" });
  ruleTable(ResourceClaim, object("ResourceClaim", { devices: { requests } }), [
    ["the spec may be absent", { spec: undefined }, []],
    ["names differ", { [`${first}.name`]: "spare" }, ["duplicate spec.devices.requests[1].name"]],
    ["a request asks for something", { [first]: { name: "main", firstAvailable: [] } }, [`required ${at}`]],
    ["in one way", { [`${first}.firstAvailable`]: requests[1].firstAvailable }, [`forbidden ${at}.firstAvailable`]],
    ["a count of 0 is unset", { [`${first}.exactly.count`]: 0 }, []],
    ["it is not negative", { [`${first}.exactly.count`]: -1 }, [`range ${at}.exactly.count`]],
    [
      "all devices have no count",
      { [`${first}.exactly`]: { ...exactly, allocationMode: "All", count: 1 } },
      [`forbidden ${at}.exactly.count`],
    ],
    ["Exists takes no value", toleration, [`forbidden ${at}.exactly.tolerations[0].value`]],
    ["even where its feature gate is off", toleration, [`forbidden ${at}.exactly.tolerations[0].value`], in134],
    ["a constraint names requests", constraint({ requests: ["main", "spare", "spare/large"] }), []],
    ["that exist", constraint({ requests: ["main/large"] }), [`not-found ${constraintAt}.requests[0]`]],
    ["its attribute has a domain", constraint({ matchAttribute: "numa" }), [`invalid ${constraintAt}.matchAttribute`]],
    ["it may want distinct values", distinct, []],
    ["but it wants something", constraint({ matchAttribute: null }), [`required ${constraintAt}.matchAttribute`]],
  ]);
});

describe("ResourceClaimTemplate", () => {
  ruleTable(ResourceClaimTemplate, object("ResourceClaimTemplate", { metadata: { labels: { app: "web" } } }), [
    ["its claims get no name from it", { "spec.metadata.name": "a" }, ["forbidden spec.metadata.name"]],
    [
      "nor a grace period, even of 0",
      { "spec.metadata.deletionGracePeriodSeconds": 0 },
      ["forbidden spec.metadata.deletionGracePeriodSeconds"],
    ],
    ["their labels are checked", { "spec.metadata.labels.app": "a b" }, ["invalid spec.metadata.labels.app"]],
  ]);
});

describe("DeviceClass", () => {
  const [parameters, at] = ["spec.config.0.opaque.parameters", "spec.config[0].opaque.parameters"];
  ruleTable(
    DeviceClass,
    object("DeviceClass", { config: [{ opaque: { driver: "GPU.example.com", parameters: {} } }] }),
    [
      ["parameters are an object", { [parameters]: [1] }, [`invalid ${at}`]],
      ["of limited size", { [parameters]: { a: "x".repeat(10240) } }, [`too-long ${at}`]],
      ["a selector needs CEL", { "spec.selectors": [{}] }, ["required spec.selectors[0].cel"]],
      [
        "an extended resource has a prefix",
        { "spec.extendedResourceName": "gpu" },
        ["invalid spec.extendedResourceName"],
      ],
    ],
  );
});
