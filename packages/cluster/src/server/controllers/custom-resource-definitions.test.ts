import { expect, test } from "vitest";
import { crd, integer, kiln, object } from "../../../../../test/support/crds.js";
import { CONFIG_MAPS, CRDS, KILNS, refusal, testCluster } from "../../../../../test/support/test-cluster.js";
import { compileCrds } from "../../../../kubekinds/dist/crd.js";

const definition = (fields = { heat: integer }) => crd(object(fields), { versions: ["v1", "v2"] });
const DEFINITION = `${CRDS}/${definition().metadata.name}`;
const IN_V2 = `${KILNS.replace("v1", "v2")}/big`;

function withWebhook(given) {
  const clientConfig = { service: { namespace: "default", name: "kilns" } };
  given.spec.conversion = { strategy: "Webhook", webhook: { clientConfig, conversionReviewVersions: ["v1"] } };
  return given;
}

test("a CRD is served when its create returns, in each version", async () => {
  const { get, post } = await testCluster();
  expect(refusal(await get(KILNS))).toBe("404 NotFound");
  await post(CRDS, definition());
  expect(refusal(await post(KILNS, kiln({ heat: "high" })))).toBe("422 Invalid spec.heat");
  await post(KILNS, kiln({ heat: 900, glaze: "pruned" }));
  const { apiVersion, spec } = await get(IN_V2);
  expect([apiVersion, spec]).toEqual(["pottery.example/v2", { heat: 900 }]);
});

test("a changed CRD prunes and defaults its objects as they are read, and ends their watches", async () => {
  const { cluster, get, patch } = await testCluster({ objects: [kiln({ heat: 900 }), definition()] });
  const { events } = await cluster.request("GET", `${KILNS}?watch=true`);
  await events.next();
  const waiting = events.next();
  await patch(DEFINITION, { spec: definition({ hours: { ...integer, default: 8 } }).spec });
  expect((await get(`${KILNS}/big`)).spec).toEqual({ hours: 8 });
  expect((await waiting).done).toBe(true);
});

test("a CRD goes after its objects", async () => {
  const held = { ...kiln({}), metadata: { name: "big", finalizers: ["example.com/hold"] } };
  const { get, post, patch, remove, names } = await testCluster({ objects: [definition(), held] });
  await remove(DEFINITION);
  expect(await names(CRDS)).toHaveLength(1);
  expect((await post(KILNS, { ...kiln({}), metadata: { name: "small" } })).code).toBe(403);
  await patch(`${KILNS}/big`, { metadata: { finalizers: null } });
  expect([await names(CRDS), refusal(await get(KILNS))]).toEqual([[], "404 NotFound"]);
});

test("a CRD whose kind another has is served once that one is gone", async () => {
  const { get, post, remove } = await testCluster({ objects: [definition()] });
  const rival = definition();
  rival.metadata.name = "ovens.pottery.example";
  rival.spec.names = { kind: "Kiln", plural: "ovens", singular: "oven" };
  await post(CRDS, rival);
  expect(refusal(await get(KILNS.replace("kilns", "ovens")))).toBe("404 NotFound");
  await remove(DEFINITION);
  expect((await get(KILNS.replace("kilns", "ovens"))).items).toEqual([]);
});

test("a conversion webhook is never called, and a function can stand for it", async () => {
  const converted = withWebhook(definition());
  const objects = [converted, kiln({ heat: 900 })];
  expect(refusal(await (await testCluster({ objects })).get(IN_V2))).toBe("500 InternalError");
  const toKelvin = (given, apiVersion) => ({
    ...given,
    spec: { heat: given.spec.heat + (apiVersion.endsWith("v2") ? 273 : -273) },
  });
  const { get } = await testCluster({ objects, conversions: { [converted.metadata.name]: toKelvin } });
  expect((await get(IN_V2)).spec).toEqual({ heat: 1173 });
});

const ownedByKiln = (uid) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name: "owned", ownerReferences: [{ apiVersion: "pottery.example/v1", kind: "Kiln", name: "big", uid }] },
});

test("the dependents of a CRD's objects go with it, and those of objects that it never had go once it is served", async () => {
  const owner = { ...kiln({}), metadata: { name: "big", uid: "1" } };
  const { post, remove, names } = await testCluster({ objects: [definition(), owner, ownedByKiln("1")] });
  await remove(DEFINITION);
  expect(await names(CONFIG_MAPS)).toEqual([]);
  await post(CONFIG_MAPS, ownedByKiln("2"));
  expect(await names(CONFIG_MAPS)).toEqual(["owned"]);
  await post(CRDS, definition());
  expect(await names(CONFIG_MAPS)).toEqual([]);
});

test("objects are stored in a version that is not served, and deleted when none is", async () => {
  const { get, post, patch, remove, names } = await testCluster({ objects: [definition()] });
  const stop = (index) =>
    patch(
      DEFINITION,
      [{ op: "add", path: `/spec/versions/${index}/served`, value: false }],
      "application/json-patch+json",
    );
  await stop(0);
  await post(KILNS.replace("v1", "v2"), { ...kiln({ heat: 1 }), apiVersion: "pottery.example/v2" });
  expect([(await get(IN_V2)).spec, refusal(await get(KILNS))]).toEqual([{ heat: 1 }, "404 NotFound"]);
  await stop(1);
  await remove(DEFINITION);
  expect(await names(CRDS)).toEqual([]);
});

test("a watch that is read after its CRD has gone still has its events", async () => {
  const { cluster, remove } = await testCluster({ objects: [definition(), kiln({})] });
  const { events } = await cluster.request("GET", "/apis/pottery.example/v2/kilns?watch=true");
  await remove(DEFINITION);
  const types = [];
  for await (const { type } of events) types.push(type);
  expect(types).toEqual(["ADDED", "DELETED"]);
});

test.each([[async (given) => given], [() => undefined], [() => JSON.parse("{")]])(
  "the conversion %s fails the request, and loses nothing",
  async (conversion) => {
    const converted = withWebhook(definition());
    const conversions = { [converted.metadata.name]: conversion };
    const { get, patch } = await testCluster({ objects: [converted, kiln({ heat: 900 })], conversions });
    expect(refusal(await patch(IN_V2, { metadata: { labels: { a: "b" } } }))).toBe("500 InternalError");
    expect((await get(`${KILNS}/big`)).spec).toEqual({ heat: 900 });
  },
);

test("a compiled kind has its CRD's storage version, selectable fields and conversion", async () => {
  const [source, later] = [withWebhook(definition()), definition({ degrees: integer })];
  source.spec.versions = [
    { ...source.spec.versions[0], selectableFields: [{ jsonPath: ".spec.heat" }] },
    later.spec.versions[1],
  ];
  const conversions = { [source.metadata.name]: (given) => ({ ...given, spec: { degrees: given.spec.heat } }) };
  const { get, names } = await testCluster({
    kinds: await compileCrds([source]),
    objects: [kiln({ heat: 9 })],
    conversions,
  });
  expect(await names(`${KILNS}?fieldSelector=spec.heat=9`)).toEqual(["big"]);
  expect((await get(IN_V2)).spec).toEqual({ degrees: 9 });
});

test("a CRD whose names are accepted is established again if a write to its status says otherwise", async () => {
  const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }];
  const spec = { group: "example.com", scope: "Cluster", names: { kind: "Note", plural: "notes" }, versions };
  const { post, patch, get } = await testCluster();
  await post(CRDS, { metadata: { name: "notes.example.com" }, spec });
  await patch(`${CRDS}/notes.example.com/status`, {
    status: { conditions: [{ type: "NamesAccepted", status: "True" }] },
  });
  expect((await get(`${CRDS}/notes.example.com`)).status.conditions[1]).toMatchObject({
    type: "Established",
    status: "True",
  });
});

test("a deletecollection of CRDs leaves their objects in storage, where they hold no namespace up", async () => {
  const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } }];
  const spec = { group: "example.com", scope: "Namespaced", names: { kind: "Note", plural: "notes" }, versions };
  const { post, get, remove, names } = await testCluster();
  const define = () => post(CRDS, { metadata: { name: "notes.example.com" }, spec });
  const notes = (namespace) => `/apis/example.com/v1/namespaces/${namespace}/notes`;
  await define();
  await post("/api/v1/namespaces", { metadata: { name: "shop" } });
  for (const namespace of ["default", "shop"])
    await post(notes(namespace), { apiVersion: "example.com/v1", kind: "Note", metadata: { name: "a" } });
  await remove(CRDS);
  expect((await get(notes("default"))).code).toBe(404);
  await remove("/api/v1/namespaces/shop");
  expect((await get("/api/v1/namespaces/shop")).code).toBe(404);
  await define();
  expect(await names(notes("default"))).toEqual(["a"]);
});

test("a write to a CRD's status cannot empty its stored versions", async () => {
  const { patch } = await testCluster({ objects: [definition()] });
  const { status } = await patch(`${DEFINITION}/status`, { status: { storedVersions: null } });
  expect(status.storedVersions).toEqual(["v1"]);
});
