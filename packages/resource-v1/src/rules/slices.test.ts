import { ResourceSlice } from "@kubekinds/resource-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const slice = {
  apiVersion: "resource.k8s.io/v1",
  kind: "ResourceSlice",
  metadata: { name: "gpus" },
  spec: {
    driver: "gpu.example.com",
    pool: { name: "rack-1/node-1", resourceSliceCount: 1 },
    allNodes: true,
    devices: [{ name: "gpu-0", allowMultipleAllocations: true, capacity: { memory: { value: "8Gi" } } }],
  },
};
const [device, at] = ["spec.devices.0", "spec.devices[0]"];

describe("nodes", () => {
  const term = { matchExpressions: [{ key: "rack", operator: "Exists" }] };
  const perDevice = { "spec.allNodes": undefined, "spec.perDeviceNodeSelection": true };
  const onNode = { [`${device}.nodeName`]: "node-1" };
  ruleTable(ResourceSlice, slice, [
    ["they are chosen", { "spec.allNodes": undefined }, ["required spec"]],
    ["in one way", { "spec.nodeName": "node-1" }, ["forbidden spec.allNodes"]],
    ["false is not unset", { "spec.nodeName": "node-1", "spec.allNodes": false }, ["invalid spec.allNodes"]],
    [
      "a selector has one term",
      { "spec.allNodes": undefined, "spec.nodeSelector.nodeSelectorTerms": [term, term] },
      ["too-long spec.nodeSelector.nodeSelectorTerms"],
    ],
    ["each device may choose", { ...perDevice, ...onNode }, []],
    ["and then must", perDevice, [`required ${at}`]],
    ["but only if the slice says so", onNode, [`forbidden ${at}.nodeName`]],
    ["which it cannot in 1.34", { ...perDevice, ...onNode }, ["required spec"], { kubernetesVersion: "1.34" }],
  ]);
});

describe("devices", () => {
  const attributes = (map) => ({ [`${device}.attributes`]: map });
  const many = Object.fromEntries(Array.from({ length: 32 }, (_, index) => [`a${index}`, { int: 0 }]));
  const conditions = (successes, failures) => ({
    [`${device}.bindingConditions`]: successes,
    [`${device}.bindingFailureConditions`]: failures,
  });
  ruleTable(ResourceSlice, slice, [
    ["a pool's name has no empty part", { "spec.pool.name": "a//b" }, ["invalid spec.pool.name"]],
    [
      "counters have a slice of their own",
      { "spec.sharedCounters": [{ name: "gpu", counters: { memory: { value: 1 } } }] },
      ["forbidden spec.sharedCounters"],
    ],
    [
      "taints halve a slice",
      {
        "spec.devices": Array.from({ length: 65 }, (_, index) => ({ name: `gpu-${index}` })),
        [`${device}.taints`]: [{ key: "hot", effect: "NoSchedule" }],
      },
      ["too-long spec.devices"],
    ],
    ["an empty string is a value", attributes({ "example.com/model": { string: "" } }), []],
    ["an attribute has a value", attributes({ model: {} }), [`required ${at}.attributes.model`]],
    ["and only one", attributes({ model: { int: 0, bool: false } }), [`invalid ${at}.attributes.model`]],
    ["its name is an identifier", attributes({ "a-b": { int: 0 } }), [`invalid ${at}.attributes.a-b`]],
    ["a version is semantic", attributes({ driver: { version: "1.2" } }), [`invalid ${at}.attributes.driver.version`]],
    ["capacities count with attributes", attributes(many), [`too-long ${at}`]],
    ["binding needs a way to fail", conditions(["Ready"], []), [`required ${at}.bindingFailureConditions`]],
    ["and a way to succeed", conditions([], ["Failed"]), [`required ${at}.bindingConditions`]],
    ["that is another", conditions(["Ready"], ["Ready"]), [`duplicate ${at}.bindingFailureConditions[0]`]],
  ]);
});

describe("request policies", () => {
  const policy = (requestPolicy) => ({ [`${device}.capacity.memory.requestPolicy`]: requestPolicy });
  const policyAt = `${at}.capacity.memory.requestPolicy`;
  const values = (...validValues) => policy({ default: "2Gi", validValues });
  const range = (validRange) => policy({ default: "2Gi", validRange });
  ruleTable(ResourceSlice, slice, [
    [
      "they are for shared devices",
      { ...policy({}), [`${device}.allowMultipleAllocations`]: false },
      [`forbidden ${policyAt}`],
    ],
    ["they need a default", policy({ validValues: ["1Gi"] }), [`required ${policyAt}.default`]],
    ["values ascend", values("1Gi", "2048Mi"), []],
    ["strictly", values("2Gi", "2048Mi"), [`range ${policyAt}.validValues[1]`]],
    ["up to the capacity", values("2Gi", "9Gi"), [`range ${policyAt}.validValues[1]`]],
    ["and include the default", values("1Gi"), [`invalid ${policyAt}.validValues`]],
    ["a range has steps", range({ min: "1Gi", max: "4Gi", step: "512Mi" }), []],
    ["that reach the default", range({ min: "1Gi", step: "2Gi" }), [`invalid ${policyAt}.validRange.step`]],
    ["and stay within the capacity", range({ min: "2Gi", step: "7Gi" }), [`range ${policyAt}.validRange.step`]],
    ["it ends above the default", range({ min: "1Gi", max: "1Gi" }), [`range ${policyAt}.validRange.max`]],
    [
      "it stands alone",
      policy({ default: 1, validValues: [1], validRange: { min: 1 } }),
      [`forbidden ${policyAt}.validRange`],
    ],
    ["which lies inside it", range({ min: "3Gi" }), [`range ${policyAt}.validRange.min`]],
  ]);
});

describe("lists of attribute values", () => {
  const attribute = (value) => ({ [`${device}.attributes.cores`]: value });
  const withLists = { featureGates: { DRAListTypeAttributes: true } };
  ruleTable(ResourceSlice, slice, [
    ["are dropped, which leaves no value", attribute({ ints: [1] }), [`required ${at}.attributes.cores`]],
    ["are dropped beside a single value", attribute({ int: 1, ints: [1] }), []],
    ["are kept by their gate", attribute({ ints: [1] }), [], withLists],
    ["and then stand alone", attribute({ int: 1, ints: [1] }), [`invalid ${at}.attributes.cores`], withLists],
    ["and are limited together", attribute({ ints: Array(49).fill(1) }), [`too-long ${at}.attributes`], withLists],
  ]);
});

describe("a mapping to a node's resources", () => {
  const mapping = (value) => ({ [`${device}.nodeAllocatableResourceMappings.memory`]: value });
  const mapped = `${at}.nodeAllocatableResourceMappings.memory`;
  const withMappings = { featureGates: { DRANodeAllocatableResources: true } };
  ruleTable(ResourceSlice, slice, [
    ["is dropped", mapping({}), []],
    ["is kept by its gate", mapping({}), [`required ${mapped}`], withMappings],
    ["names a capacity", mapping({ capacityKey: "memory" }), [], withMappings],
    ["that the device has", mapping({ capacityKey: "disk" }), [`not-found ${mapped}.capacityKey`], withMappings],
  ]);
});

describe("counters before 1.35", () => {
  const early = { kubernetesVersion: "1.34", featureGates: { DRAPartitionableDevices: true } };
  const counters = { memory: { value: "1Gi" } };
  const consuming = (consumed) => ({
    "spec.sharedCounters": [{ name: "gpu", counters }],
    [`${device}.consumesCounters`]: [consumed],
  });
  const consumption = `${at}.consumesCounters[0]`;
  ruleTable(ResourceSlice, slice, [
    ["stand beside the devices", consuming({ counterSet: "gpu", counters }), [], early],
    ["whose set is there", consuming({ counterSet: "cpu", counters }), [`not-found ${consumption}.counterSet`], early],
    [
      "and has them",
      consuming({ counterSet: "gpu", counters: { cores: { value: 1 } } }),
      [`not-found ${consumption}.counters.cores`],
      early,
    ],
  ]);
});

describe("five taints", () => {
  const tainted = { [`${device}.taints`]: Array(5).fill({ key: "broken", effect: "NoSchedule" }) };
  ruleTable(ResourceSlice, slice, [
    ["fit", tainted, []],
    [
      "are too many before 1.35",
      tainted,
      [`too-long ${at}.taints`],
      { kubernetesVersion: "1.34", featureGates: { DRADeviceTaints: true } },
    ],
  ]);
});
