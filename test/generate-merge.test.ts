import { join } from "node:path";
import { merge as mergeAny } from "kubekinds";
import { compileCrds } from "kubekinds/crd";
import { expect, onTestFinished, test } from "vitest";
import { crd, integer, kiln, listOf, object, string } from "./support/crds.js";
import { scratchFolder } from "./support/paths.js";
import { compile, generate, RESOLUTIONS } from "./support/programs.js";
import { KILNS, testCluster } from "./support/test-cluster.js";

test("a generated merge goes by the CRD's list keys, and keeps its text as text", async () => {
  const attack = '*/ throw 1; /* ` "\u2028';
  const shelf = object({ name: string, side: { ...string, default: attack }, pots: integer }, { required: ["name"] });
  const spec = object({
    shelves: listOf(shelf, { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name", "side"] }),
    glazes: listOf(string, { "x-kubernetes-list-type": "set" }),
    steps: listOf(string),
    notes: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
    ...Object.fromEntries(["__proto__", "constructor", attack].map((name) => [name, string])),
  });
  const folder = scratchFolder(onTestFinished);
  expect(generate(folder, [crd(spec)]).status).toBe(0);
  const options = [
    ...RESOLUTIONS.nodenext,
    "--declaration",
    "--noUnusedLocals",
    "--outDir",
    "dist",
    "--rootDir",
    "out",
  ];
  expect(compile(["out/pottery.example/v1/updates.ts"], folder, options)).toBe("");

  const { merge } = await import(join(folder, "dist/pottery.example/v1/updates.js"));
  const base = kiln({ shelves: [{ name: "top", pots: 1 }], glazes: ["ash"], steps: ["dry"], notes: { a: { b: 1 } } });
  const shelves = [
    { name: "top", side: attack, pots: 2 },
    { name: "top", side: "back" },
  ];
  const overlay = { shelves, glazes: ["ash", "tin"], steps: ["fire"], notes: { a: { c: 2 } } };
  expect(merge(base, { spec: overlay })).toEqual(kiln({ ...overlay, notes: { a: { b: 1, c: 2 } } }));
  expect(merge(base, { spec: { shelves: [{ name: "top", pots: 3 }], glazes: ["tin"] } }).spec).toMatchObject({
    shelves: [{ name: "top", pots: 3 }],
    glazes: ["tin", "ash"],
  });

  const { Kiln } = await import(join(folder, "out/pottery.example/v1/index.ts"));
  const [Compiled] = await compileCrds([crd(spec)]);
  for (const Class of [Kiln, class extends Kiln {}, Compiled]) {
    for (const part of [overlay, { shelves: [{ name: "low" }], glazes: ["tin"] }])
      expect(mergeAny(new Class(base), { spec: part })).toStrictEqual(new Class(merge(base, { spec: part })));
  }
});

test("merge from kubekinds follows a generated class into maps, items and core types", async () => {
  const keyed = (item) => listOf(item, { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"] });
  const named = (fields) => object({ name: string, ...fields }, { required: ["name"] });
  const containers = listOf(named({ image: string }));
  const template = object({
    metadata: object({ labels: { type: "object", additionalProperties: string } }),
    spec: object({ containers, restartPolicy: string }, { required: ["containers"] }),
  });
  const rooms = { type: "object", additionalProperties: keyed(named({ pots: keyed(named({ size: integer })) })) };
  const folder = scratchFolder(onTestFinished);
  expect(generate(folder, [crd(object({ rooms, template }))]).status).toBe(0);
  const { Kiln } = await import(join(folder, "out/pottery.example/v1/index.ts"));
  const { merge } = await import(join(folder, "out/pottery.example/v1/updates.ts"));

  const withName = (name) => ({
    metadata: { finalizers: [`example.com/${name}`] },
    spec: { rooms: { east: [{ name: "top", pots: [{ name }] }] }, template: { spec: { containers: [{ name }] } } },
  });
  const merged = mergeAny(new Kiln(withName("a")), withName("b"));
  expect(merged).toStrictEqual(merge(new Kiln(withName("a")), withName("b")));
  const { metadata, spec } = merged;
  const lists = [metadata.finalizers, spec.rooms.east[0].pots, spec.template.spec.containers];
  expect(lists.map(({ length }) => length)).toEqual([2, 2, 2]);

  // The server knows only the CRD, so a class that refers to core types must be owned as the stored CRD's objects are.
  const managedBy = async (options) => {
    const { patch } = await testCluster({ ...options, now: () => new Date(0) });
    const body = kiln({
      ...withName("a").spec,
      template: { metadata: { labels: { a: "b" } }, spec: { containers: [{ name: "a" }] } },
    });
    return (await patch(`${KILNS}/big?fieldManager=a`, body, "application/apply-patch+yaml")).metadata.managedFields;
  };
  const [entry] = await managedBy({ kinds: [Kiln] });
  expect(entry.fieldsV1["f:spec"]["f:template"]["f:spec"]).toEqual({ "f:containers": {} });
  expect([entry]).toEqual(await managedBy({ objects: [crd(object({ rooms, template }))] }));
});
