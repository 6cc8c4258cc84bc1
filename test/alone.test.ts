// Some rules are run by a type's holder, since the server skips them in some places. The type's own class runs them too.
import { WebhookClientConfig } from "@kubekinds/admissionregistration-v1";
import { WebhookClientConfig as ConversionClientConfig } from "@kubekinds/apiextensions-v1";
import { ObjectMeta, OwnerReference } from "@kubekinds/apimachinery";
import { RollingUpdateDaemonSet } from "@kubekinds/apps-v1";
import { JobTemplateSpec } from "@kubekinds/batch-v1";
import { NodeSelectorRequirement } from "@kubekinds/core-v1";
import { expect, test } from "vitest";

const owner = { apiVersion: "apps/v1", kind: "Deployment", name: "web", uid: "1" };
const badOwner = { ...owner, apiVersion: "a/b/c" };

test.each([
  [ObjectMeta, {}, []],
  [ObjectMeta, { name: "system:Node", labels: { "example.com/a": "" }, ownerReferences: [owner] }, []],
  [ObjectMeta, { labels: { "a b": "c", d: "e f" } }, ['labels["a b"]', "labels.d"]],
  [ObjectMeta, { labels: { a: 1 } }, ["labels.a"]],
  [ObjectMeta, { annotations: { "a b": "c" }, finalizers: ["a b"] }, ['annotations["a b"]', "finalizers[0]"]],
  [ObjectMeta, { name: "a/b", namespace: "Shop", generation: -1 }, ["name", "namespace", "generation"]],
  [ObjectMeta, { ownerReferences: [badOwner] }, ["ownerReferences[0].apiVersion"]],
  [OwnerReference, owner, []],
  [OwnerReference, badOwner, ["apiVersion"]],
  [NodeSelectorRequirement, { key: "metadata.name", operator: "In", values: ["a"] }, []],
  [NodeSelectorRequirement, { key: "a b", operator: "Gt" }, ["key", "values"]],
  [RollingUpdateDaemonSet, { maxSurge: 1, maxUnavailable: 0 }, []],
  [RollingUpdateDaemonSet, { maxUnavailable: "101%" }, ["maxUnavailable"]],
  [WebhookClientConfig, { url: "http://hooks.example" }, ["url"]],
  [ConversionClientConfig, { service: { namespace: "a", name: "b", port: 0 } }, ["service.port"]],
  // The server does not look at this metadata.
  [JobTemplateSpec, { metadata: { labels: { "a b": "c" } } }, ["spec"]],
])("a part on its own (%#)", (type, value, fields) => {
  expect(type.check(value).map(({ field }) => field)).toEqual(fields);
});

test("at the level of the schema, no such rule runs", () => {
  expect(ObjectMeta.check({ labels: { "a b": "c" } }, { level: "schema" })).toEqual([]);
});
