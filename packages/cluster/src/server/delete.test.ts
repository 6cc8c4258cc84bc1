import { expect, test } from "vitest";
import { pod } from "../../../../test/support/objects.js";
import { CONFIG_MAPS, PODS, refusal, testCluster } from "../../../../test/support/test-cluster.js";

const A = `${CONFIG_MAPS}/a`;

test("a deletion heeds its preconditions and a dry run", async () => {
  const { post, remove, names } = await testCluster();
  const { uid } = (await post(CONFIG_MAPS, { metadata: { name: "a" } })).metadata;
  expect(refusal(await remove(A, { preconditions: { resourceVersion: "1" } }))).toBe("409 Conflict");
  expect(refusal(await remove(A, { propagationPolicy: "Later" }))).toBe("422 Invalid propagationPolicy");
  expect((await remove(`${A}?dryRun=All`)).status).toBe("Success");
  expect(await names(CONFIG_MAPS)).toEqual(["a"]);
  expect((await remove(A, { preconditions: { uid } })).details).toEqual({ name: "a", kind: "configmaps", uid });
  expect(refusal(await remove(A))).toBe("404 NotFound");
});

test("a finalizer holds an object, which then takes no new one", async () => {
  const { post, remove, patch, names } = await testCluster();
  await post(CONFIG_MAPS, { metadata: { name: "a", finalizers: ["example.com/a"] } });
  expect((await remove(A)).metadata).toMatchObject({
    deletionTimestamp: expect.any(String),
    deletionGracePeriodSeconds: 0,
  });
  expect((await patch(A, { metadata: { finalizers: ["example.com/b"] } })).code).toBe(422);
  expect(await names(CONFIG_MAPS)).toEqual(["a"]);
  await patch(A, { metadata: { finalizers: null } });
  expect(await names(CONFIG_MAPS)).toEqual([]);
});

test("a pod on a node has time to stop, which can only be shortened", async () => {
  const objects = [{ ...pod, spec: { ...pod.spec, nodeName: "n" } }];
  const { remove, names } = await testCluster({ objects, now: () => new Date("2030-01-01T00:00:00Z") });
  const deadline = async (query) => (await remove(`${PODS}/${pod.metadata.name}${query}`)).metadata.deletionTimestamp;
  expect(await deadline("")).toBe("2030-01-01T00:00:30Z");
  expect(await deadline("?gracePeriodSeconds=60")).toBe("2030-01-01T00:00:30Z");
  expect(await deadline("?gracePeriodSeconds=5")).toBe("2030-01-01T00:00:05Z");
  expect(await names(PODS)).toHaveLength(1);
  await deadline("?gracePeriodSeconds=0");
  expect(await names(PODS)).toEqual([]);
});

test("a collection is deleted by its selector", async () => {
  const { post, remove, names } = await testCluster();
  for (const name of ["a", "b", "c"]) await post(CONFIG_MAPS, { metadata: { name, labels: { name } } });
  expect((await remove(`${CONFIG_MAPS}?labelSelector=name!=b`)).items).toHaveLength(2);
  expect(await names(CONFIG_MAPS)).toEqual(["b"]);
  expect(refusal(await remove("/api/v1/namespaces"))).toBe("405 MethodNotAllowed");
});

test("an owner is known to be gone though no request has been about its group", async () => {
  const { post, get } = await testCluster();
  const path = "/api/v1/namespaces/default/configmaps";
  const ownerReferences = [{ apiVersion: "batch/v1", kind: "Job", name: "gone", uid: "a" }];
  expect((await post(path, { metadata: { name: "a", ownerReferences } })).metadata.name).toBe("a");
  expect((await get(`${path}/a`)).code).toBe(404);
});

test("the system's priority classes cannot be deleted by name", async () => {
  const [{ remove, names }, path] = [await testCluster(), "/apis/scheduling.k8s.io/v1/priorityclasses"];
  expect(refusal(await remove(`${path}/system-node-critical`))).toBe("403 Forbidden");
  await remove(path);
  expect(await names(path)).toEqual([]);
});
