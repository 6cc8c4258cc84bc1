import { expect, test } from "vitest";
import { crd, integer, kiln, object } from "../../../../test/support/crds.js";
import { deployment, pod } from "../../../../test/support/objects.js";
import {
  CONFIG_MAPS,
  CRDS,
  DEPLOYMENTS,
  KILNS,
  PODS,
  refusal,
  testCluster,
} from "../../../../test/support/test-cluster.js";

test("a new object gets its defaults, and its time and uid from the given sources", async () => {
  let count = 0;
  const { post, get } = await testCluster({
    now: () => new Date("2030-01-02T03:04:05.678Z"),
    uid: () => `u${++count}`,
  });
  const created = await post(DEPLOYMENTS, { ...deployment, status: { replicas: 5 } });
  expect(created.metadata).toMatchObject({
    uid: `u${count}`,
    creationTimestamp: "2030-01-02T03:04:05Z",
    generation: 1,
  });
  expect(created.spec.replicas).toBe(1);
  expect(created.status).toEqual({});
  expect(await get(`${DEPLOYMENTS}/${created.metadata.name}`)).toEqual(created);
});

test("a dry run replies as a create does, and stores nothing", async () => {
  const { post, names } = await testCluster();
  const { metadata, status } = await post(`${PODS}?dryRun=All`, pod);
  expect(metadata.resourceVersion).toBeUndefined();
  expect(status).toEqual({ phase: "Pending", qosClass: "BestEffort" });
  expect(await names(PODS)).toEqual([]);
});

test("generated names differ within a cluster, and are the same in the next", async () => {
  const generate = async () => {
    const { post, names } = await testCluster();
    for (let count = 0; count < 50; count++) await post(CONFIG_MAPS, { metadata: { generateName: "x".repeat(70) } });
    return names(CONFIG_MAPS);
  };
  const first = await generate();
  expect(first.filter((name) => /^x{58}\w{5}$/.test(name))).toHaveLength(50);
  expect(await generate()).toEqual(first);
});

test.each([
  ["", 201, 1],
  ["?fieldValidation=Ignore", 201, 0],
  ["?fieldValidation=Strict", 400, 0],
])("an unknown field with the query %j gives %i and %i warnings", async (query, status, warnings) => {
  const { cluster } = await testCluster();
  const reply = await cluster.request("POST", CONFIG_MAPS + query, { body: { metadata: { name: "a" }, dta: {} } });
  expect([reply.status, reply.warnings.length, reply.body.dta]).toEqual([status, warnings, undefined]);
});

const nested = (depth) => (depth ? { a: nested(depth - 1) } : {});

test.each([
  ["a name that is taken", CONFIG_MAPS, { metadata: { name: "taken" } }, "409 AlreadyExists"],
  ["a broken rule", CONFIG_MAPS, { metadata: { name: "A" } }, "422 Invalid metadata.name"],
  ["a wrong type", CONFIG_MAPS, { metadata: { name: "a" }, data: { a: 1 } }, "400 BadRequest"],
  ["no body", CONFIG_MAPS, undefined, "400 BadRequest"],
  ["a body that is too deep", CONFIG_MAPS, nested(1000), "400 BadRequest"],
  ["another kind", CONFIG_MAPS, pod, "400 BadRequest"],
  ["another namespace", CONFIG_MAPS, { metadata: { name: "a", namespace: "kube-system" } }, "400 BadRequest"],
  ["a resourceVersion", CONFIG_MAPS, { metadata: { name: "a", resourceVersion: "5" } }, "500"],
  ["a missing Namespace", "/api/v1/namespaces/none/configmaps", { metadata: { name: "a" } }, "404 NotFound"],
  ["no namespace", "/api/v1/configmaps", { metadata: { name: "a" } }, "405 MethodNotAllowed"],
  ["an unknown stage of dry run", `${CONFIG_MAPS}?dryRun=Some`, { metadata: { name: "a" } }, "422 Invalid dryRun"],
  ["a review", "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", {}, "404 NotFound"],
  ["an eviction", `${PODS}/a/eviction`, {}, "404 NotFound"],
])("%s is refused", async (_, path, body, expected) => {
  const { post } = await testCluster();
  await post(CONFIG_MAPS, { metadata: { name: "taken" } });
  expect(refusal(await post(path, body))).toBe(expected);
});

test("a body that is text is not repeated, since it may be a Secret's", async () => {
  const { post, patch } = await testCluster({ objects: [pod] });
  for (const { code, message } of [await post(PODS, "hunter2"), await patch(`${PODS}/web`, "hunter2")])
    expect([code, message.includes("hunter2")]).toEqual([400, false]);
});

test.each([[undefined], [{ app: "web" }]])(
  "a Job with no labels gets its template's %j and the generated ones",
  async (labels) => {
    const template = { metadata: { labels }, spec: { ...pod.spec, restartPolicy: "Never" } };
    const job = await (await testCluster()).post("/apis/batch/v1/namespaces/default/jobs", {
      metadata: { name: "a" },
      spec: { template },
    });
    expect(job.metadata.labels).toEqual(job.spec.template.metadata.labels);
    expect(job.metadata.labels["controller-uid"]).toBe(job.metadata.uid);
  },
);

test("neither the request nor the reply shares anything with what is stored", async () => {
  const { post, get, names } = await testCluster();
  const body = { metadata: { name: "a", labels: { a: "b" } }, data: JSON.parse('{"__proto__":"x"}') };
  const pending = post(CONFIG_MAPS, body);
  body.metadata.labels.a = "c";
  (await pending).metadata.labels.a = "d";
  expect(await names(`${CONFIG_MAPS}?labelSelector=a=b`)).toEqual(["a"]);
  expect(Object.entries((await get(`${CONFIG_MAPS}/a`)).data)).toEqual([["__proto__", "x"]]);
});

test("an integer past 2^53 is kept exactly", async () => {
  const { post, get } = await testCluster();
  const path = "/apis/apps/v1/namespaces/default/controllerrevisions";
  await post(path, { metadata: { name: "a" }, data: {}, revision: 2n ** 62n + 1n });
  expect((await get(`${path}/a`)).revision).toBe(2n ** 62n + 1n);
});

test("of two creates at once, one succeeds", async () => {
  const { cluster } = await testCluster();
  const replies = await Promise.all([1, 2].map(() => cluster.request("POST", PODS, { body: pod })));
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
});

test("a name in the path is ignored in the create of a custom resource, and needed in its replace", async () => {
  const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }];
  const spec = { group: "example.com", scope: "Cluster", names: { kind: "Note", plural: "notes" }, versions };
  const { post, put } = await testCluster();
  await post("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", {
    metadata: { name: "notes.example.com" },
    spec,
  });
  const note = { apiVersion: "example.com/v1", kind: "Note", metadata: { name: "a" } };
  expect((await post("/apis/example.com/v1/notes/other", note)).metadata.name).toBe("a");
  expect(refusal(await put("/apis/example.com/v1/notes", note))).toBe("400 BadRequest");
});

test.each([
  ["Namespace", "/api/v1/namespaces/shop"],
  ["CRD", `${CRDS}/kilns.pottery.example`],
])("an object whose %s goes while a webhook is awaited is not stored", async (_, path) => {
  const patch = btoa(JSON.stringify([{ op: "add", path: "/spec/heat", value: 1 }]));
  const mutate = async () => (await remove(path)) && { allowed: true, patchType: "JSONPatch", patch };
  const objects = [crd(object({ heat: integer })), { apiVersion: "v1", kind: "Namespace", metadata: { name: "shop" } }];
  const { post, remove } = await testCluster({ objects, webhooks: [{ kind: kiln({}), mutate }] });
  expect(refusal(await post(KILNS.replace("default", "shop"), kiln({})))).toBe("404 NotFound");
});
