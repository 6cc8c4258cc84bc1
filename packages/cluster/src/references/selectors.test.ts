import { checkAll } from "kubekinds";
import { expect, test } from "vitest";
import {
  deployment,
  firstOf,
  object,
  pod,
  rollout,
  service,
  statefulSet,
} from "../../../kubekinds/test/set-objects.js";

const options = { references: true };
const budget = (selector) => object("policy/v1", "PodDisruptionBudget", "a", { spec: { selector, maxUnavailable: 1 } });
const policy = (podSelector) => object("networking.k8s.io/v1", "NetworkPolicy", "a", { spec: { podSelector } });

test.each([
  ["spec.selector", service()],
  ["spec.selector", budget({ matchExpressions: [{ key: "app", operator: "In", values: ["shop", "web"] }] })],
  ["spec.podSelector", policy({ matchLabels: { app: "web" } })],
])("%s must select a workload of its namespace (%#)", (field, subject) => {
  const elsewhere = deployment("web", { "metadata.namespace": "blog" });
  expect(firstOf([subject, deployment("api"), elsewhere], options)).toEqual([`warning not-found ${field}`]);
  expect(firstOf([subject])).toEqual([]);
  expect(firstOf([subject, pod({ "metadata.labels.app": "web" })], options)).toEqual([]);
  expect(firstOf([subject], { ...options, context: [deployment()] })).toEqual([]);
});

test.each([
  ["has no selector", [service("web", { "spec.selector": undefined })]],
  ["picks the cluster's own pods", [service("dns", { "metadata.namespace": "kube-system" })]],
  [
    "picks an operator's pods by kind",
    [service("db", { "spec.selector": { redis: "main" } }), object("example.com/v1", "Redis", "main")],
  ],
  [
    "picks an operator's pods by group",
    [
      service("db", { "spec.selector": { "example.com/cluster": "main" } }),
      object("cache.example.com/v1", "Redis", "main"),
    ],
  ],
  ["is for every pod", [policy({})]],
  [
    "picks one pod of a StatefulSet",
    [service("db", { "spec.selector": { app: "db", "statefulset.kubernetes.io/pod-name": "db-0" } }), statefulSet()],
  ],
  [
    "picks a Rollout's canaries",
    [
      service("web", { "spec.selector.role": "canary" }),
      rollout({ canary: { canaryMetadata: { labels: { role: "canary" } } } }),
    ],
  ],
])("what %s is in order", (_title, objects) => expect(firstOf(objects, options)).toEqual([]));

test("a workload of the set hides its earlier self in the context", () => {
  const renamed = { ...deployment("shop"), metadata: { name: "web" } };
  expect(firstOf([service(), renamed], { ...options, context: [deployment()] })).toEqual([
    "warning not-found spec.selector",
  ]);
});

test("a custom resource that only shares a name explains no selector", () => {
  const monitor = object("monitoring.coreos.com/v1", "ServiceMonitor", "web");
  expect(firstOf([service(), monitor], options)).toEqual(["warning not-found spec.selector"]);
});

test("a near miss is suspect even in kube-system", () => {
  expect(firstOf([service("wbe"), deployment()], { ...options, namespace: "kube-system" })).toHaveLength(1);
});

test("a misspelt value gets a suggestion", () => {
  expect(checkAll([service("wbe"), deployment()], options)[0][0].message).toContain('did you mean "app=web"?');
});

test("a named targetPort must be on some selected container, with the same protocol", () => {
  const named = service("web", { "spec.ports.0.targetPort": "http" });
  const serving = (port) =>
    deployment("web", { "spec.template.spec.containers.0.ports": [{ containerPort: 80, ...port }] });
  const lacking = ["warning not-found spec.ports[0].targetPort"];
  expect(firstOf([named, serving({ name: "web" })], options)).toEqual(lacking);
  expect(firstOf([named, serving({ name: "http", protocol: "UDP" })], options)).toEqual(lacking);
  expect(firstOf([named, pod({ "metadata.labels.app": "web" }), serving({ name: "http" })], options)).toEqual([]);
});

test("a workload whose selector matches the pods of another is warned", () => {
  const worker = deployment("worker", {
    "spec.selector.matchLabels": { app: "web", tier: "a" },
    "spec.template.metadata.labels": { app: "web", tier: "a" },
  });
  expect(checkAll([deployment(), worker], options)).toMatchObject([
    [{ code: "duplicate", field: "spec.selector", related: { name: "worker" } }],
    [],
  ]);
});

test("a Deployment has no rival in its ReplicaSet, in a Rollout that borrows it, or in a Pod", () => {
  const ownerReferences = [{ apiVersion: "apps/v1", kind: "Deployment", name: "web", uid: "1" }];
  const replicaSet = { ...deployment(), kind: "ReplicaSet", metadata: { name: "web-1", ownerReferences } };
  const borrower = rollout(
    { canary: {} },
    { "spec.template": undefined, "spec.workloadRef": { apiVersion: "apps/v1", kind: "Deployment", name: "web" } },
  );
  expect(checkAll([deployment(), replicaSet, borrower, pod({ "metadata.labels.app": "web" })], options).flat()).toEqual(
    [],
  );
});
