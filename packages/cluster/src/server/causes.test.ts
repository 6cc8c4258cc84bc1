import { expect, test } from "vitest";
import { CRDS, KILNS, testCluster } from "../../../../test/support/test-cluster.js";

const causesIn = ({ details }) =>
  details.causes.map(({ reason, field }) => `${reason.replace("FieldValue", "")} ${field}`);

const container = { name: "a", image: "a:1" };
const deleted = { finalizers: ["a.com/a"] };

test.each([
  ["configmaps", {}, { metadata: { labels: { a: "!" } } }, "Invalid metadata.labels"],
  [
    "configmaps",
    {},
    { metadata: { ownerReferences: [{ apiVersion: "v1", kind: "A", name: "a" }] } },
    "Invalid metadata.ownerReferences.uid",
  ],
  ["configmaps", { immutable: true }, { data: { a: "1" } }, "Forbidden data"],
  ["configmaps", { metadata: deleted }, { metadata: { finalizers: ["a.com/b"] } }, "Forbidden metadata.finalizers"],
  ["secrets", {}, { stringData: { "a=b": "1" } }, "Invalid data[a=b]"],
  [
    "services",
    { spec: { clusterIP: "None", ports: [{ port: 80 }] } },
    { spec: { type: "NodePort" } },
    "Invalid spec.clusterIPs[0]",
  ],
  ["secrets", {}, { type: "a" }, "Invalid type"],
  ["pods", { spec: { containers: [container] } }, { spec: { hostname: "a" } }, "Forbidden spec"],
  [
    "pods",
    { spec: { containers: [container] } },
    { spec: { containers: [container, { ...container, name: "b" }] } },
    "Forbidden spec.containers",
  ],
  ["resourcequotas", {}, { spec: { hard: { pods: "-1" } } }, "Invalid spec.hard[pods]"],
])("%s: %j, then %j, has the cause %s", async (resource, object, change, cause) => {
  const { post, patch, remove } = await testCluster();
  const path = `/api/v1/namespaces/default/${resource}`;
  await post(path, { ...object, metadata: { name: "a", ...object.metadata } });
  if (object.metadata === deleted) await remove(`${path}/a`);
  expect(causesIn(await patch(`${path}/a`, change))).toEqual([cause]);
});

const template = { metadata: { labels: { a: "a" } }, spec: { containers: [container] } };
const event = { eventTime: "2030-01-02T03:04:05.000000Z", action: "a", reason: "a", type: "Normal" };

test.each([
  ["apps/v1", "deployments", { spec: { selector: {}, template } }, ["Invalid spec.selector"]],
  [
    "apps/v1",
    "deployments",
    { spec: { template } },
    ["Required spec.selector", "Invalid spec.template.metadata.labels"],
  ],
  ["policy/v1", "poddisruptionbudgets", { spec: { minAvailable: 1, maxUnavailable: 1 } }, ["Invalid spec"]],
  ["v1", "persistentvolumeclaims", { spec: { accessModes: ["ReadWriteOnce"] } }, ["Required spec.resources[storage]"]],
  ["v1", "resourcequotas", { spec: { hard: { cpu: "1" }, scopes: ["BestEffort"] } }, ["Invalid spec.scopes"]],
  [
    "v1",
    "services",
    { spec: { ports: [{ name: "a" }] } },
    ["Invalid spec.ports[0].port", "Invalid spec.ports[0].targetPort"],
  ],
  [
    "v1",
    "pods",
    { spec: { containers: [{ ...container, envFrom: [{ configMapRef: { name: "a" }, secretRef: { name: "a" } }] }] } },
    ["Invalid spec.containers[0].envFrom"],
  ],
  [
    "v1",
    "pods",
    {
      spec: {
        containers: [container],
        volumes: [{ name: "a", downwardAPI: { items: [{ path: "a", fieldRef: {} }] } }],
      },
    },
    ["Required spec.volumes[0].downwardAPI.fieldRef.fieldPath"],
  ],
])("a create in %s %s of %j has the causes %j", async (apiVersion, resource, object, causes) => {
  const { post } = await testCluster();
  const path = `/${apiVersion === "v1" ? "api" : "apis"}/${apiVersion}/namespaces/default/${resource}`;
  expect(causesIn(await post(path, { ...object, metadata: { name: "a" } }))).toEqual(causes);
});

test("a change to an immutable field also has the cause of its new value", async () => {
  const { post, patch } = await testCluster();
  const path = "/apis/storage.k8s.io/v1/volumeattributesclasses";
  await post(path, { metadata: { name: "a" }, driverName: "a", parameters: { a: "a" } });
  expect(causesIn(await patch(`${path}/a`, { driverName: "b" }))).toEqual(["Forbidden driverName"]);
  expect(causesIn(await patch(`${path}/a`, { driverName: null }))).toEqual([
    "Required driverName",
    "Forbidden driverName",
  ]);
});

test("a cause names the field of an Event's internal form", async () => {
  const { post, patch } = await testCluster();
  const path = "/apis/events.k8s.io/v1/namespaces/default/events";
  await post(path, { ...event, metadata: { name: "a" }, reportingController: "a.com/a", reportingInstance: "a" });
  const change = { regarding: { name: "a" }, note: "a" };
  expect(causesIn(await patch(`${path}/a`, change)).sort()).toEqual(["Invalid involvedObject", "Invalid message"]);
});

const CEL = { "x-kubernetes-validations": [{ rule: "true" }] };

test.each([
  [{}, { replicas: -1 }, ["Invalid .spec.replicas"]],
  [
    { properties: { replicas: { type: "integer", minimum: 0 } } },
    { replicas: -1 },
    ["Invalid spec.replicas", "Invalid .spec.replicas"],
  ],
  [{ properties: { replicas: { type: "integer", minimum: 1 } } }, { replicas: 0 }, ["Invalid spec.replicas"]],
  [{}, { replicas: "a" }, ["TypeInvalid spec.replicas", "Invalid .spec.replicas"]],
  [{}, { name: "ab" }, ["TooLong spec.name"]],
  [{}, { tags: ["a", "b"] }, ["TooMany spec.tags"]],
  [CEL, { name: "ab" }, ["TooLong spec.name", "Invalid <nil>"]],
  [CEL, { name: "" }, ["Invalid spec.name"]],
])("a custom resource with %j in its schema and the spec %j has the causes %j", async (keywords, spec, causes) => {
  const { post } = await testCluster();
  const properties = {
    replicas: { type: "integer" },
    name: { type: "string", minLength: 1, maxLength: 1 },
    tags: { type: "array", maxItems: 1, items: { type: "string" } },
  };
  const openAPIV3Schema = { type: "object", properties: { spec: { type: "object", properties, ...keywords } } };
  const scale = { specReplicasPath: ".spec.replicas", statusReplicasPath: ".status.replicas" };
  const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema }, subresources: { scale } }];
  await post(CRDS, {
    metadata: { name: "kilns.pottery.example" },
    spec: { group: "pottery.example", scope: "Namespaced", names: { plural: "kilns", kind: "Kiln" }, versions },
  });
  const kiln = { apiVersion: "pottery.example/v1", kind: "Kiln", metadata: { name: "a" }, spec };
  expect(causesIn(await post(KILNS, kiln))).toEqual(causes);
});
