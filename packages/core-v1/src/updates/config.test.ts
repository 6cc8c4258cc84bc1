import { ConfigMap, Secret } from "@kubekinds/core-v1/updates";
import { updateTable } from "@kubekinds/testing";
import { describe, expect, test } from "vitest";

const configMap = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" }, data: { size: "1" } };
const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "a" }, data: { key: "b2xk" } };
const sealed = { immutable: true };
const deleting = {
  "metadata.uid": "u",
  "metadata.deletionTimestamp": "2030-01-02T03:04:05Z",
  "metadata.finalizers": ["a.example/a"],
};

describe("any object's metadata", () => {
  updateTable(ConfigMap, configMap, [
    ["the name is needed", {}, { metadata: { generateName: "a-" } }, ["required metadata.name"]],
    ["labels can change", {}, { "metadata.labels.a": "b" }, []],
    ["the name cannot", {}, { "metadata.name": "b" }, ["forbidden metadata.name"]],
    [
      "nor can the namespace",
      { "metadata.namespace": "a" },
      { "metadata.namespace": "b" },
      ["forbidden metadata.namespace"],
    ],
    [
      "the namespace may be left to the request",
      { "metadata.namespace": "a" },
      { "metadata.namespace": undefined },
      [],
    ],
    ["the uid is carried over", { "metadata.uid": "u" }, { "metadata.uid": undefined }, []],
    ["another uid is refused", { "metadata.uid": "u" }, { "metadata.uid": "v" }, ["forbidden metadata.uid"]],
    ["a resourceVersion is a number", {}, { "metadata.resourceVersion": "v1" }, ["invalid metadata.resourceVersion"]],
    [
      "an update does not start a deletion",
      {},
      { "metadata.deletionTimestamp": "2030-01-02T03:04:05Z" },
      ["forbidden metadata.deletionTimestamp"],
    ],
    [
      "a finalizer may go during a deletion",
      deleting,
      { "metadata.finalizers": [], "metadata.deletionTimestamp": undefined },
      [],
    ],
    ["but none may come", deleting, { "metadata.finalizers.1": "a.example/b" }, ["invalid metadata.finalizers[1]"]],
    [
      "an old fault is still a fault",
      { "metadata.labels.a": "-" },
      { "data.size": "2" },
      ["invalid metadata.labels.a"],
    ],
  ]);
});

describe("ConfigMap", () => {
  updateTable(ConfigMap, configMap, [
    ["can change as it becomes immutable", {}, { ...sealed, "data.size": "2" }, []],
    ["then its data cannot", sealed, { "data.size": "2" }, ["forbidden data"]],
    ["nor its binaryData", sealed, { "binaryData.blob": "YQ==" }, ["forbidden binaryData"]],
    ["and it stays so", sealed, { immutable: undefined }, ["forbidden immutable"]],
    ["an empty data is no change", { ...sealed, data: undefined }, { data: {} }, []],
    ["an empty binaryData is one, every time", { ...sealed, binaryData: {} }, {}, ["forbidden binaryData"]],
    [
      "correcting what could not be stored is no error",
      { ...sealed, "data.a b": "1" },
      { "data.a b": undefined },
      ["warning unchecked"],
    ],
  ]);

  test("a message has the old value, the new one and the way out", () => {
    const previous = { ...configMap, ...sealed };
    const [{ message }] = ConfigMap.check({ ...previous, data: { size: "2" } }, { previous });
    expect(message).toMatch(/size was "1" and is now "2".*create it again$/);
  });
});

describe("Secret", () => {
  updateTable(Secret, secret, [
    ["its type is immutable", {}, { type: "example.com/other" }, ["forbidden type"]],
    ["writing out the default is no change", {}, { type: "Opaque" }, []],
    ["stringData is the same data", sealed, { data: undefined, stringData: { key: "old" } }, []],
    ["unless it differs", sealed, { stringData: { key: "new" } }, ["forbidden data"]],
    ["a fault is reported where it was written", {}, { stringData: { "a b": "c" } }, ['invalid stringData["a b"]']],
  ]);

  test("a message names the key and no value", () => {
    const previous = { ...secret, ...sealed };
    const [{ message }] = Secret.check({ ...previous, data: { key: "bmV3" } }, { previous });
    expect(message).toContain('"key"');
    expect(message).not.toMatch(/b2xk|bmV3/);
  });
});

describe("an immutable Secret", () => {
  updateTable(Secret, secret, [["cannot be sent an empty data", { ...sealed, data: {} }, {}, ["forbidden data"]]]);
});
