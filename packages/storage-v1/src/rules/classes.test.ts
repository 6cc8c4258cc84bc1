import { StorageClass, VolumeAttributesClass } from "@kubekinds/storage-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const named = (kind, fields) => ({ apiVersion: "storage.k8s.io/v1", kind, metadata: { name: "fast" }, ...fields });
const zones = (...values) => ({ matchLabelExpressions: [{ key: "zone", values }] });

describe("a StorageClass", () =>
  ruleTable(StorageClass, named("StorageClass", { provisioner: "Example.com/disk" }), [
    ["has a qualified provisioner", { provisioner: "a/b/c" }, ["invalid provisioner"]],
    ["does not recycle", { reclaimPolicy: "Recycle" }, ["enum reclaimPolicy"]],
    ["has no empty binding mode", { volumeBindingMode: "", reclaimPolicy: "" }, ["enum volumeBindingMode"]],
    ["names its parameters", { parameters: { "": "a" } }, ["invalid parameters"]],
    ["keeps them small", { parameters: { a: "x".repeat(256 * 1024) } }, ["too-long parameters"]],
    ["may allow several topologies", { allowedTopologies: [zones("a", "b"), zones("a")] }, []],
    ["but each once", { allowedTopologies: [zones("a", "b"), zones("b", "a")] }, ["duplicate allowedTopologies[1]"]],
    [
      "warns of old labels in them",
      { allowedTopologies: [zones("a")], "allowedTopologies.0.matchLabelExpressions.0.key": "beta.kubernetes.io/os" },
      ["warning deprecated allowedTopologies[0].matchLabelExpressions[0].key"],
    ],
    ["and none empty", { allowedTopologies: [{}] }, ["required allowedTopologies[0].matchLabelExpressions"]],
  ]));

describe("a VolumeAttributesClass", () =>
  ruleTable(VolumeAttributesClass, named("VolumeAttributesClass", { driverName: "disk", parameters: { iops: "1" } }), [
    ["has a parameter", { parameters: {} }, ["required parameters"]],
  ]));
