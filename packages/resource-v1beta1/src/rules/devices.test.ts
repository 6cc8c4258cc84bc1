import { DeviceRequest, ResourceSliceSpec } from "@kubekinds/resource-v1beta1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

describe("DeviceRequest", () => {
  const alternatives = { deviceClassName: undefined, firstAvailable: [{ name: "large", deviceClassName: "gpu" }] };
  ruleTable(DeviceRequest, { name: "main", deviceClassName: "gpu" }, [
    ["it needs a class", { deviceClassName: "" }, ["required deviceClassName"]],
    ["or alternatives", alternatives, []],
    ["beside which it has nothing", { ...alternatives, count: 1 }, ["forbidden count"]],
    ["all devices have no count", { allocationMode: "All", count: 1 }, ["forbidden count"]],
  ]);
});

describe("ResourceSliceSpec", () => {
  const spec = {
    driver: "gpu.example.com",
    pool: { name: "a", resourceSliceCount: 1 },
    nodeName: "a",
    devices: [{ name: "a" }],
  };
  ruleTable(ResourceSliceSpec, spec, [
    ["false is unset", { allNodes: false }, []],
    ["a device's rules hold in basic", { "devices.0.basic.allNodes": true }, ["forbidden devices[0].basic.allNodes"]],
    ["which 1.32 demands", {}, ["required devices[0].basic"], { kubernetesVersion: "1.32" }],
  ]);
});
