import { expect, test } from "vitest";
import { deployment } from "../../../../test/support/objects.js";
import { CONFIG_MAPS, DEPLOYMENTS, refusal, testCluster } from "../../../../test/support/test-cluster.js";

const WEB = `${DEPLOYMENTS}/${deployment.metadata.name}`;

test("a replace needs the current resourceVersion, if it gives one", async () => {
  const { get, put, patch } = await testCluster({ objects: [deployment] });
  const read = await get(WEB);
  await patch(WEB, { spec: { replicas: 2 } });
  expect(refusal(await put(WEB, read))).toBe("409 Conflict");
  expect((await put(WEB, deployment)).spec.replicas).toBe(1);
  expect(refusal(await put(WEB, { ...deployment, metadata: { ...deployment.metadata, uid: "x" } }))).toBe(
    "409 Conflict",
  );
});

test("a write that changes nothing makes no revision", async () => {
  let seconds = 0;
  const { get, put } = await testCluster({ objects: [deployment], now: () => new Date(++seconds * 1000) });
  const read = await get(WEB);
  expect(await put(WEB, read)).toEqual(read);
});

test("the generation counts changes to the spec, and a status is written only at /status", async () => {
  const { patch } = await testCluster({ objects: [deployment] });
  const both = (replicas) => ({ spec: { replicas }, status: { replicas } });
  const summary = ({ metadata, spec, status }) => [metadata.generation, spec.replicas, status.replicas];
  expect(summary(await patch(WEB, both(2)))).toEqual([2, 2, undefined]);
  expect(summary(await patch(`${WEB}/status`, both(3)))).toEqual([2, 2, 3]);
  expect(summary(await patch(WEB, { metadata: { labels: { a: "b" } } }))).toEqual([2, 2, 3]);
  expect(refusal(await patch(`${WEB}/status`, { status: { readyReplicas: 9 } }))).toBe(
    "422 Invalid status.readyReplicas",
  );
});

test("the rules for a change hold", async () => {
  const { patch } = await testCluster({ objects: [deployment] });
  const labels = { tier: "x" };
  const change = { spec: { selector: { matchLabels: labels }, template: { metadata: { labels } } } };
  expect(refusal(await patch(WEB, change))).toBe("422 Invalid spec.selector");
});

test("only some kinds are created by a replace, and some need a resourceVersion", async () => {
  const { cluster, put } = await testCluster();
  const [path, body] = ["/apis/coordination.k8s.io/v1/namespaces/default/leases/a", { metadata: { name: "a" } }];
  expect(refusal(await put(`${CONFIG_MAPS}/a`, body))).toBe("404 NotFound");
  expect((await cluster.request("PUT", path, { body })).status).toBe(201);
  expect(refusal(await put(path, body))).toBe("422 Invalid metadata.resourceVersion");
});

test("patches at the same time all take effect", async () => {
  const { post, patch, get } = await testCluster();
  await post(CONFIG_MAPS, { metadata: { name: "a" } });
  const keys = Array.from({ length: 150 }, (_, index) => `key${index}`);
  await Promise.all(keys.map((key) => patch(`${CONFIG_MAPS}/a`, { data: { [key]: "x" } })));
  expect(Object.keys((await get(`${CONFIG_MAPS}/a`)).data).sort()).toEqual(keys.sort());
});

test("the scale subresource reads and changes the replicas", async () => {
  const { get, put, patch } = await testCluster({ objects: [{ ...deployment, status: { replicas: 4 } }] });
  const scale = await get(`${WEB}/scale`);
  expect(scale).toMatchObject({ kind: "Scale", spec: { replicas: 1 }, status: { replicas: 4, selector: "app=web" } });
  expect((await put(`${WEB}/scale`, { ...scale, spec: { replicas: 0 } })).spec).toEqual({});
  expect(await get(WEB)).toMatchObject({ metadata: { generation: 2 }, spec: { replicas: 0 } });
  expect(refusal(await put(`${WEB}/scale`, scale))).toBe("409 Conflict");
  expect(refusal(await patch(`${WEB}/scale`, { spec: { replicas: -1 } }))).toBe("422 Invalid spec.replicas");
});

test("an apply of empty annotations writes a custom resource each time, and one without them does not", async () => {
  let seconds = 0;
  const { post, patch } = await testCluster({ now: () => new Date(seconds++ * 1000) });
  const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }];
  const spec = { group: "example.com", scope: "Cluster", names: { kind: "Note", plural: "notes" }, versions };
  await post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", {
    metadata: { name: "notes.example.com" },
    spec,
  });
  const writesAgain = async (metadata) => {
    const path = `/apis/example.com/v1/notes/${metadata.name}?fieldManager=a`;
    const apply = () =>
      patch(path, { apiVersion: "example.com/v1", kind: "Note", metadata }, "application/apply-patch+yaml");
    const first = await apply();
    return first.metadata.resourceVersion !== (await apply()).metadata.resourceVersion;
  };
  expect(await writesAgain({ name: "a", annotations: {} })).toBe(true);
  expect(await writesAgain({ name: "b", annotations: { a: "b" } })).toBe(false);
});
