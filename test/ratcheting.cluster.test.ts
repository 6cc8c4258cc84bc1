// No request can store an object with an old fault, so each is written to etcd, as an older server would have left it.
import { edited } from "@kubekinds/testing";
import { check } from "kubekinds";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Connection } from "../tools/conformance/src/cluster/connection.js";
import { startServer } from "../tools/conformance/src/cluster/server.js";
import { crd, object } from "./support/crds.js";
import { deployment } from "./support/objects.js";

let server: Awaited<ReturnType<typeof startServer>>;
let connection: Connection;
beforeAll(async () => {
  server = await startServer({ forUpdates: true });
  connection = new Connection(server.credentials);
});
afterAll(() => server.stop());

const metadata = { name: "web" };
const hook = (name) => ({
  name,
  sideEffects: "None",
  admissionReviewVersions: ["v1"],
  clientConfig: { service: { namespace: "default", name: "web" } },
});
/** An object, the URL of its collection, and the folder of its key. */
const STORES = {
  Deployment: [deployment, "/apis/apps/v1/namespaces/default/deployments", "deployments/default"],
  Service: [
    { apiVersion: "v1", kind: "Service", metadata, spec: { ports: [{ port: 80 }] } },
    "/api/v1/namespaces/default/services",
    "services/specs/default",
  ],
  Webhooks: [
    {
      apiVersion: "admissionregistration.k8s.io/v1",
      kind: "ValidatingWebhookConfiguration",
      metadata,
      webhooks: [hook("a.example.com"), hook("b.example.com")],
    },
    "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations",
    "validatingwebhookconfigurations",
  ],
  CRD: [
    crd(object({ size: { type: "integer" } })),
    "/apis/apiextensions.k8s.io/v1/customresourcedefinitions",
    "apiextensions.k8s.io/customresourcedefinitions",
  ],
};

const POD = "spec.template.spec";
const TERM = `${POD}.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution.0`;
const SPREAD = `${POD}.topologySpreadConstraints.0`;
const SPEC = "spec.versions.0.schema.openAPIV3Schema.properties.spec";
const badValue = { matchExpressions: [{ key: "a", operator: "In", values: ["a b"] }] };
const oldTerm = { [TERM]: { topologyKey: "a", labelSelector: badValue } };
const spread = (labelSelector) => ({ topologyKey: "a", maxSkew: 1, whenUnsatisfiable: "DoNotSchedule", labelSelector });
const pages = (amount) => ({ [`${POD}.containers.0.resources.limits`]: { cpu: "1", "hugepages-2Mi": amount } });
const untyped = { [`${SPEC}.properties.size`]: {} };

test.each([
  ["a selector's value", "Deployment", oldTerm, {}, true],
  ["another selector's value", "Deployment", oldTerm, { [`${TERM}.namespaceSelector`]: badValue }, true],
  ["a label beside it", "Deployment", oldTerm, { [`${TERM}.labelSelector.matchLabels`]: { a: "a b" } }, false],
  [
    "a spread's selector",
    "Deployment",
    { [SPREAD]: spread(badValue) },
    { [SPREAD]: spread({ matchLabels: { a: "a b" } }) },
    true,
  ],
  [
    "a spread's operator",
    "Deployment",
    { [SPREAD]: spread(badValue) },
    { [`${SPREAD}.labelSelector.matchExpressions.0.operator`]: "Is" },
    true,
  ],
  ["part of a huge page", "Deployment", pages("3Mi"), pages("5Mi"), true],
  ["negative huge pages", "Deployment", pages("-2Mi"), {}, false],
  ["a loopback address", "Service", { "spec.externalIPs": ["127.0.0.1"] }, {}, false],
  [
    "another old side effect",
    "Webhooks",
    { "webhooks.0.sideEffects": "Some" },
    { "webhooks.1.sideEffects": "Unknown" },
    true,
  ],
  [
    "a side effect of no version",
    "Webhooks",
    { "webhooks.0.sideEffects": "Some" },
    { "webhooks.1.sideEffects": "Few" },
    false,
  ],
  ["a repeated webhook", "Webhooks", { "webhooks.1.name": "a.example.com" }, {}, true],
  ["a field with no type", "CRD", { ...untyped, "spec.preserveUnknownFields": true }, {}, true],
  [
    "a list with no items",
    "CRD",
    { ...untyped, "spec.preserveUnknownFields": true },
    { [`${SPEC}.properties.list`]: { type: "array" } },
    true,
  ],
  ["no type, where fields are pruned", "CRD", untyped, {}, true],
  ["no type beside a default", "CRD", untyped, { [`${SPEC}.default`]: {} }, false],
  [
    "no type beside an extension",
    "CRD",
    { ...untyped, "spec.preserveUnknownFields": true },
    { [`${SPEC}.x-kubernetes-preserve-unknown-fields`]: true },
    false,
  ],
])("%s", async (_, store, before, after, passes) => {
  const [base, collection, folder] = STORES[store];
  const url = `${collection}/${base.metadata.name}`;
  await connection.send("POST", collection, base);
  const { body: created } = await connection.send("GET", url);
  const stored = edited(
    { ...created, ...base, metadata: created.metadata, spec: base.spec && { ...created.spec, ...base.spec } },
    { ...before, "metadata.resourceVersion": undefined },
  );
  const entry = { key: btoa(`/registry/${folder}/${base.metadata.name}`), value: btoa(JSON.stringify(stored)) };
  await fetch(`${server.etcdUrl}/v3/kv/put`, { method: "POST", body: JSON.stringify(entry) });

  const { body: previous } = await connection.send("GET", url);
  // A controller inside the server may write a CRD's status meanwhile, so the change is sent as a patch.
  const next = edited(previous, { ...after, "metadata.labels": { changed: "yes" } });
  const patch = { metadata: { labels: next.metadata.labels }, spec: next.spec, webhooks: next.webhooks };
  const answer = await connection.send("PATCH", `${url}?dryRun=All`, patch, "application/merge-patch+json");
  expect(answer.status, answer.body.message).toBe(passes ? 200 : 422);

  const issues = check(next, { previous, kubernetesVersion: "1.34" });
  expect(issues.filter(({ severity }) => severity === "error").length === 0).toBe(passes);
  expect(issues).not.toEqual([]);
});
