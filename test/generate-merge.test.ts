import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { crd, integer, kiln, listOf, object, string } from "./support/crds.js";
import { scratchFolder } from "./support/paths.js";
import { compile, generate, RESOLUTIONS } from "./support/programs.js";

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
});
