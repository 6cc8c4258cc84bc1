import { afterAll, expect, test } from "vitest";
import { openCluster } from "./open.js";

const cluster = await openCluster();
afterAll(() => cluster.stop());

const configMap = (rest) => ({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "settings" }, ...rest });
const subject = { name: "conformance-subject" };

test.each([
  ["a wrong type", configMap({ immutable: "yes" }), "decode", ["immutable"]],
  ["unknown fields", configMap({ dat: {}, spec: {} }), "decode", ["dat", "spec"]],
  ["a broken rule", configMap({ metadata: { name: "A" } }), "rule", ["metadata.name"]],
  [
    "a namespace with a slash",
    configMap({ metadata: { name: "a", namespace: "a/b" } }),
    "rule",
    ["metadata.namespace"],
  ],
  ["an unknown kind", configMap({ kind: "ConfigMop" }), "kind", ["kind"]],
  ["something that is no object", null, "kind", ["kind"]],
])("reads the refusal of %s", async (_, manifest, stage, fields) => {
  expect(await cluster.dryRun(manifest)).toMatchObject({ verdict: "reject", stage, fields });
});

test.each([
  configMap({}),
  { apiVersion: "policy/v1", kind: "Eviction", metadata: subject },
  { apiVersion: "v1", kind: "Binding", metadata: subject, target: { name: "node-1" } },
  { apiVersion: "authentication.k8s.io/v1", kind: "TokenRequest", spec: { audiences: ["vault"] } },
  { apiVersion: "authentication.k8s.io/v1", kind: "TokenReview", spec: { token: "abc" } },
])("a dry run of a $kind changes nothing, so it passes twice", async (manifest) => {
  expect(await cluster.dryRun(manifest)).toMatchObject({ verdict: "accept", message: "" });
  expect(await cluster.dryRun(manifest)).toMatchObject({ verdict: "accept", message: "" });
});

test("reads each warning", async () => {
  const env = [{ name: "A" }, { name: "A" }, { name: "B" }, { name: "B" }];
  const spec = { containers: [{ name: "main", image: "web", env }] };
  const { warnings } = await cluster.dryRun({ apiVersion: "v1", kind: "Pod", metadata: { name: "web" }, spec });
  expect(warnings).toEqual([expect.stringMatching(/env\[1\].*"A"/), expect.stringMatching(/env\[3\].*"B"/)]);
});

test("installs a CRD without its conversion webhook, and replaces it", async () => {
  const name = "dials.harness.example.com";
  const crd = (maximum) => ({
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name },
    spec: {
      group: "harness.example.com",
      scope: "Cluster",
      names: { plural: "dials", kind: "Dial" },
      conversion: { strategy: "Webhook" },
      versions: [
        {
          name: "v1",
          served: true,
          storage: true,
          schema: { openAPIV3Schema: { type: "object", properties: { level: { type: "integer", maximum } } } },
        },
      ],
    },
  });
  const dial = { apiVersion: "harness.example.com/v1", kind: "Dial", metadata: { name: "volume" }, level: 11 };
  await cluster.installCrds([crd(10)]);
  expect(await cluster.dryRun(dial)).toMatchObject({ stage: "rule", fields: ["level"] });
  await cluster.installCrds([crd(11)]);
  expect(await cluster.dryRun(dial)).toMatchObject({ verdict: "accept" });
  const stored = await cluster.connection.send(
    "GET",
    `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${name}`,
  );
  expect(stored.body.spec.conversion).toEqual({ strategy: "None" });
});
