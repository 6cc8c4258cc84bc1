import { expect, test } from "vitest";
import { crd, integer, kiln, object } from "../../../../../test/support/crds.js";
import { CRDS, KILNS, refusal, testCluster } from "../../../../../test/support/test-cluster.js";

const definition = (fields = { heat: integer }) => crd(object(fields), { versions: ["v1", "v2"] });
const DEFINITION = `${CRDS}/${definition().metadata.name}`;
const IN_V2 = `${KILNS.replace("v1", "v2")}/big`;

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
  const converted = definition();
  const clientConfig = { service: { namespace: "default", name: "kilns" } };
  converted.spec.conversion = { strategy: "Webhook", webhook: { clientConfig, conversionReviewVersions: ["v1"] } };
  const objects = [converted, kiln({ heat: 900 })];
  expect(refusal(await (await testCluster({ objects })).get(IN_V2))).toBe("500 InternalError");
  const toKelvin = (given, apiVersion) => ({
    ...given,
    spec: { heat: given.spec.heat + (apiVersion.endsWith("v2") ? 273 : -273) },
  });
  const { get } = await testCluster({ objects, conversions: { [converted.metadata.name]: toKelvin } });
  expect((await get(IN_V2)).spec).toEqual({ heat: 1173 });
});
