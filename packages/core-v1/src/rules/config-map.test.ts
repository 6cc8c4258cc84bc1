import { ConfigMap, ConfigMapList } from "@kubekinds/core-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const configMap = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "settings" }, data: { ".env_A-1": "a" } };
const half = 512 * 1024;

ruleTable(ConfigMap, configMap, [
  ["has no path as a key", { data: { "a/b": "" } }, ['invalid data["a/b"]']],
  ["leaves keys with two dots to the kubelet", { binaryData: { "..a": "" } }, ['invalid binaryData["..a"]']],
  ["has each key once", { data: { a: "" }, binaryData: { a: "", constructor: "" } }, ["duplicate data.a"]],
  ["holds a mebibyte", { data: { a: "é".repeat(half / 2) }, binaryData: { b: btoa("x".repeat(half)) } }, []],
  [
    "and no more",
    { data: { a: "é".repeat(half / 2) }, binaryData: { b: btoa("x".repeat(half + 1)) } },
    ["too-long data"],
  ],
]);

describe("a list of them", () =>
  ruleTable(ConfigMapList, { apiVersion: "v1", kind: "ConfigMapList", items: [configMap] }, [
    ["may be empty", { items: [] }, []],
    ["has each item checked", { "items.0.data": { "a/b": "" } }, ['invalid items[0].data["a/b"]']],
  ]));
