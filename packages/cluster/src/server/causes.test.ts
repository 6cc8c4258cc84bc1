import { expect, test } from "vitest";
import { testCluster } from "../../../../test/support/test-cluster.js";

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
  const { details } = await patch(`${path}/a`, change);
  expect(details.causes.map(({ reason, field }) => `${reason} ${field}`)).toEqual([`FieldValue${cause}`]);
});
