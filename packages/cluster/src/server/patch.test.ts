import { expect, test } from "vitest";
import { deployment, rollout } from "../../../../test/support/objects.js";
import { CASES, KILN_CRD, play } from "../../../../test/support/patch-cases.js";
import { CONFIG_MAPS, CRDS, DEPLOYMENTS, KILNS, refusal, testCluster } from "../../../../test/support/test-cluster.js";

const APPLY = "application/apply-patch+yaml";

test.each(CASES)("%s", async (...each) => {
  const { cluster } = await testCluster({ objects: each[1] === "Kiln" ? [KILN_CRD] : [] });
  await play(each, (method, path, body, contentType) => cluster.request(method, path, { body, contentType }));
});

test("entries are in the order of operation and time, which only a change renews", async () => {
  let seconds = 0;
  const { patch } = await testCluster({ now: () => new Date(++seconds * 1000) });
  const apply = (manager, spec) =>
    patch(
      `${DEPLOYMENTS}/web?fieldManager=${manager}`,
      { ...deployment, spec: { ...deployment.spec, ...spec } },
      APPLY,
    );
  await apply("z");
  await patch(`${DEPLOYMENTS}/web?fieldManager=a`, { spec: { paused: true } });
  const changed = await apply("y", { replicas: 2, minReadySeconds: 0 });
  expect(changed.metadata.managedFields.map(({ manager }) => manager)).toEqual(["z", "y", "a"]);
  expect(await apply("z")).toEqual(changed);
  // The stored object has no such zero, so this apply seems to change it until the result is decoded.
  expect(await apply("y", { replicas: 2, minReadySeconds: 0 })).toEqual(changed);
});

test("an apply in another version than the last changes nothing by converting", async () => {
  const { patch, post } = await testCluster();
  const at = (version) => `/apis/autoscaling/${version}/namespaces/default/horizontalpodautoscalers`;
  const type = (version) => ({ apiVersion: `autoscaling/${version}`, kind: "HorizontalPodAutoscaler" });
  const metadata = { name: "web", labels: { app: "web" } };
  const spec = { maxReplicas: 5, scaleTargetRef: { apiVersion: "apps/v1", kind: "Deployment", name: "web" } };
  await post(at("v2"), { metadata, spec });
  await patch(`${at("v1")}/web?fieldManager=a`, { ...type("v1"), metadata }, APPLY);
  const applied = await patch(`${at("v2")}/web?fieldManager=a`, { ...type("v2"), metadata, spec }, APPLY);
  const [{ manager, apiVersion, time }] = applied.metadata.managedFields;
  expect([manager, apiVersion, time]).toEqual(["a", "autoscaling/v2", undefined]);
});

test("whoever owned a part of what a CRD has made atomic owns the whole", async () => {
  const { patch } = await testCluster({ objects: [KILN_CRD] });
  const apply = (manager, glazes) =>
    patch(
      `${KILNS}/big?fieldManager=${manager}`,
      { apiVersion: "pottery.example/v1", kind: "Kiln", metadata: { name: "big" }, spec: { glazes } },
      APPLY,
    );
  await apply("a", ["ash"]);
  const path = "/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/glazes/x-kubernetes-list-type";
  await patch(`${CRDS}/kilns.pottery.example`, [{ op: "remove", path }], "application/json-patch+json");
  expect(refusal(await apply("b", ["tin"]))).toBe("409 Conflict .spec.glazes");
});

test("a shipped custom kind is owned as its CRD says, in its pod template too", async () => {
  const { patch } = await testCluster();
  const path = "/apis/argoproj.io/v1alpha1/namespaces/default/rollouts/web?fieldManager=a";
  const [{ fieldsV1 }] = (await patch(path, rollout, APPLY)).metadata.managedFields;
  expect(fieldsV1["f:spec"]["f:selector"]).toEqual({});
  expect(Object.keys(fieldsV1["f:spec"]["f:template"]["f:spec"]["f:containers"])).toEqual(['k:{"name":"web"}']);
});

test("a key such as __proto__ is owned like any other, and a patch without end is refused", async () => {
  const { patch } = await testCluster();
  const path = `${CONFIG_MAPS}/a?fieldManager=a`;
  const body = JSON.parse('{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"data":{"__proto__":"1"}}');
  const { data, metadata } = await patch(path, body, APPLY);
  expect([Object.keys(data), metadata.managedFields[0].fieldsV1]).toEqual([
    ["__proto__"],
    { "f:data": { "f:__proto__": {} } },
  ]);
  body.data = body;
  expect(refusal(await patch(path, body))).toBe("400 BadRequest");
});
