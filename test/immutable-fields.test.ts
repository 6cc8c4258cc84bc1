// The kinds whose update rules are a line or two of data. Those with more have tests beside their rules.
import { edited, summarize } from "@kubekinds/testing";
import { check } from "kubekinds";
import { expect, test } from "vitest";
import { readExamples } from "../tools/conformance/src/manifests.js";

const examples = await readExamples();
const errorsOf = (next, previous) =>
  summarize(check(next, { previous, kubernetesVersion: "1.34" }).filter(({ severity }) => severity === "error"));

test.each([
  ["RoleBinding", { "roleRef.name": "other" }, "roleRef"],
  ["ClusterRoleBinding", { "roleRef.name": "other" }, "roleRef"],
  ["PriorityClass", { value: 77 }, "value"],
  ["RuntimeClass", { handler: "other" }, "handler"],
  ["StorageClass", { provisioner: "example.com/other" }, "provisioner"],
  ["StorageClass", { "parameters.other": "a" }, "parameters"],
  ["VolumeAttributesClass", { driverName: "other.example.com" }, "driverName"],
  ["VolumeAttachment", { "spec.nodeName": "other" }, "spec"],
  ["CSIDriver", { "spec.volumeLifecycleModes": ["Ephemeral"] }, "spec.volumeLifecycleModes"],
  ["CSIStorageCapacity", { storageClassName: "other" }, "storageClassName"],
  ["IngressClass", { "spec.controller": "example.com/other" }, "spec.controller"],
  ["IPAddress", { "spec.parentRef.name": "other" }, "spec.parentRef"],
  ["LeaseCandidate", { "spec.leaseName": "other" }, "spec.leaseName"],
  ["ResourceClaim", { "spec.devices": {} }, "spec"],
  ["ResourceClaimTemplate", { "spec.metadata.labels.other": "a" }, "spec"],
  ["ResourceSlice", { "spec.pool.name": "other" }, "spec.pool.name"],
  ["StorageVersionMigration", { "spec.resource.resource": "others" }, "spec.resource"],
])("a %s cannot change by %j", (kind, edits, field) => {
  const previous = examples.find((example) => example.kind === kind);
  expect(errorsOf(edited(previous, { "metadata.labels.a": "b" }), previous)).toEqual([]);
  expect(errorsOf(edited(previous, edits), previous)).toEqual([`forbidden ${field}`]);
});

const selector = { matchExpressions: [{ key: "a", operator: "In", values: ["-"] }] };

test.each([
  ["PodDisruptionBudget", { "spec.selector": selector }],
  ["ClusterRole", { "aggregationRule.clusterRoleSelectors": [selector] }],
  ["CSIStorageCapacity", { nodeTopology: selector }],
  ["CertificateSigningRequest", { "spec.signerName": "kubernetes.io/legacy-unknown" }],
  ["ClusterTrustBundle", { "spec.trustBundle": "no certificate" }],
])("a %s may keep the old fault %j", (kind, edits) => {
  const previous = edited(
    examples.find((example) => example.kind === kind),
    edits,
  );
  expect(errorsOf(previous)).toHaveLength(1);
  expect(errorsOf(edited(previous, { "metadata.labels.a": "b" }), previous)).toEqual([]);
});
