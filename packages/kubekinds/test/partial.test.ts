import { Deployment } from "@kubekinds/apps-v1";
import { summarize } from "@kubekinds/testing";
import { check } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { describe, expect, test } from "vitest";

const patchOf = (spec, metadata = { name: "web" }) => ({ apiVersion: "apps/v1", kind: "Deployment", metadata, spec });
const podPatch = (spec) => patchOf({ template: { spec } });
const CONTAINER = "spec.template.spec.containers[0]";

describe("a patch of a built-in kind", () => {
  test.each([
    ["one field", patchOf({ replicas: 3 })],
    ["a container with no image", podPatch({ containers: [{ name: "web", env: [{ name: "A", value: "b" }] }] })],
    ["a mount of the base's volume", podPatch({ containers: [{ name: "web", volumeMounts: [{ name: "data" }] }] })],
    ["nulls that delete", patchOf({ strategy: { rollingUpdate: null } }, { labels: { old: null } })],
    ["a null limit", podPatch({ containers: [{ name: "web", resources: { limits: { cpu: null } } }] })],
    ["an item to delete", podPatch({ containers: [{ name: "old", $patch: "delete" }] })],
    ["a list to replace", podPatch({ volumes: [{ $patch: "replace" }, { name: "data" }] })],
    ["a map to replace", patchOf({}, { labels: { $patch: "replace", app: "web" } })],
    ["the whole object to delete", { ...patchOf(undefined), $patch: "delete" }],
    ["keys to retain", patchOf({ strategy: { $retainKeys: ["type"], type: "Recreate" } })],
    ["an order", podPatch({ "$setElementOrder/containers": [{ name: "web" }] })],
    ["a finalizer to remove", patchOf({}, { "$deleteFromPrimitiveList/finalizers": ["example.com/a"] })],
    ["a placeholder for a name", patchOf({ replicas: 1 }, { name: "NOT-USED" })],
  ])("may hold %s", (_title, patch) => {
    expect(check(patch, { partial: true })).toEqual([]);
    expect(check(patch)).not.toEqual([]);
  });

  test.each([
    [patchOf({ replica: 3 }), "unknown-field spec.replica"],
    [patchOf({ replica: null }), "unknown-field spec.replica"],
    [patchOf({ replicas: "3" }), "type spec.replicas"],
    [patchOf({ replicas: -1 }), "range spec.replicas"],
    [patchOf({ strategy: { type: "Rolling" } }), "enum spec.strategy.type"],
    [patchOf({}, { labels: { app: "a b" } }), "invalid metadata.labels.app"],
    [podPatch({ containers: [{ name: "Web" }] }), `invalid ${CONTAINER}.name`],
    [podPatch({ containers: [{ name: "web", $patch: "remove" }] }), `enum ${CONTAINER}.$patch`],
    [patchOf({ $retainKeys: "replicas" }), "type spec.$retainKeys"],
    [{ spec: {}, apiVersion: "apps/v1" }, "required kind"],
  ])("%j is refused", (patch, issue) => {
    expect(summarize(check(patch, { partial: true }))).toEqual([issue]);
  });

  test("needs no apiVersion and kind when its class checks it", () => {
    expect(Deployment.check({ spec: { replicas: 2 } }, { partial: true })).toEqual([]);
    expect(summarize(Deployment.check({ kind: "Pod" }, { partial: true }))).toEqual(["invalid kind"]);
  });
});

describe("a patch of a custom resource", async () => {
  const text = { type: "string" };
  const spec = {
    type: "object",
    required: ["size"],
    minProperties: 2,
    oneOf: [{ required: ["a"] }, { required: ["b"] }],
    not: { required: ["a", "b"] },
    properties: { size: { type: "integer", maximum: 9 }, a: text, b: text },
    "x-kubernetes-validations": [{ rule: "self.size > 0" }],
  };
  const schema = { openAPIV3Schema: { type: "object", properties: { spec } } };
  const kinds = await compileCrds([
    {
      apiVersion: "apiextensions.k8s.io/v1",
      kind: "CustomResourceDefinition",
      metadata: { name: "gadgets.example.com" },
      spec: {
        group: "example.com",
        scope: "Namespaced",
        names: { kind: "Gadget", plural: "gadgets" },
        versions: [{ name: "v1", served: true, storage: true, schema }],
      },
    },
  ]);

  test.each([
    [{}, []],
    [{ a: "x", b: null, $patch: "replace" }, []],
    [{ size: 10 }, ["range spec.size"]],
    [{ sise: 1 }, ["unknown-field spec.sise"]],
    [{ a: 1 }, ["type spec.a"]],
  ])("%j gives %j", (patch, issues) => {
    const gadget = { apiVersion: "example.com/v1", kind: "Gadget", spec: patch };
    expect(summarize(check(gadget, { kinds, partial: true }))).toEqual(issues);
  });
});
