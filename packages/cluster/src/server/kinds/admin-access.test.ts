import { expect, test } from "vitest";
import { testCluster } from "../../../../../test/support/test-cluster.js";

const devices = (adminAccess) => ({ requests: [{ name: "gpu", exactly: { deviceClassName: "gpu", adminAccess } }] });
const CLAIMS = "/apis/resource.k8s.io/v1/namespaces/default/resourceclaims";
const LABELLED = { metadata: { labels: { "resource.kubernetes.io/admin-access": "true" } } };

test.each([
  [CLAIMS, { devices: devices(true) }],
  [CLAIMS.replace(/s$/, "templates"), { spec: { devices: devices(true) } }],
])("%s asks for admin access only in a namespace with the label", async (path, spec) => {
  const { post, patch } = await testCluster();
  const create = () => post(path, { metadata: { name: "a" }, spec });
  expect((await create()).details.causes).toMatchObject([{ field: "spec.devices.requests[0].adminAccess" }]);
  await patch("/api/v1/namespaces/default", LABELLED);
  expect((await create()).metadata.name).toBe("a");
});

test("nor is it allocated elsewhere", async () => {
  const { post, patch } = await testCluster();
  await post(CLAIMS, { metadata: { name: "a" }, spec: { devices: devices(false) } });
  const results = [{ request: "gpu", driver: "a.example.com", pool: "a", device: "a", adminAccess: true }];
  expect((await patch(`${CLAIMS}/a/status`, { status: { allocation: { devices: { results } } } })).code).toBe(422);
});
