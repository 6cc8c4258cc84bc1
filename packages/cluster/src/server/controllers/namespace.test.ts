import { expect, test } from "vitest";
import { configMap, deployment } from "../../../../../test/support/objects.js";
import { refusal, testCluster } from "../../../../../test/support/test-cluster.js";

const SHOP = "/api/v1/namespaces/shop";
const shop = { apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } };
const inShop = (object, finalizers = undefined) => ({
  ...object,
  metadata: { name: "a", namespace: "shop", finalizers },
});

test("a Namespace goes with all that is in it", async () => {
  const { get, remove, names } = await testCluster({ objects: [inShop(deployment), inShop(configMap), shop] });
  expect((await remove(SHOP)).status.phase).toBe("Terminating");
  expect(refusal(await get(SHOP))).toBe("404 NotFound");
  expect([await names("/api/v1/configmaps"), await names("/apis/apps/v1/deployments")]).toEqual([[], []]);
});

test("a Namespace waits for the finalizers of its objects, and says so", async () => {
  const { get, remove, patch } = await testCluster({ objects: [shop, inShop(configMap, ["example.com/hold"])] });
  await remove(SHOP);
  const holding = (await get(SHOP)).status.conditions.filter(({ status }) => status === "True");
  expect(holding.map(({ reason }) => reason)).toEqual(["SomeResourcesRemain", "SomeFinalizersRemain"]);
  await patch(`${SHOP}/configmaps/a`, { metadata: { finalizers: null } });
  expect(refusal(await get(SHOP))).toBe("404 NotFound");
});

test("another's finalizer in the spec is removed through /finalize", async () => {
  const { get, put, remove } = await testCluster({
    objects: [{ ...shop, spec: { finalizers: ["example.com/hold"] } }],
  });
  await remove(SHOP);
  const held = await get(SHOP);
  expect(held.spec.finalizers).toEqual(["example.com/hold"]);
  await put(`${SHOP}/finalize`, { ...held, spec: {} });
  expect(refusal(await get(SHOP))).toBe("404 NotFound");
});
