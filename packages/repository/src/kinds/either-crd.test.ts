import { toYaml } from "@kubekinds/yaml";
import { expect, test } from "vitest";
import { crd, integer, kiln, listOf, object, string } from "../../../../test/support/crds.js";
import { validateJson } from "../../../kubekinds/test/run-cli.js";

const rule = (text) => ({ "x-kubernetes-validations": [{ rule: "self != 3" }, { rule: text }], ...integer });
const open = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
const keyed = (key) =>
  listOf(object({ a: string, b: string }, { required: [key] }), {
    "x-kubernetes-list-type": "map",
    "x-kubernetes-list-map-keys": [key],
  });

async function accepts(schemas, size, paths = ["."]) {
  const files = schemas.map((schema, index) => [`${index}.json`, JSON.stringify(crd(object({ size: schema })))]);
  const { status } = await validateJson(paths, {
    ...Object.fromEntries(files),
    "kiln.json": JSON.stringify(kiln({ size })),
  });
  return status === 0;
}

test.each([
  ["fields", [object({ old: string }), object({ new: string })], [{ old: "" }, { new: "" }], [{ odd: "" }, { old: 1 }]],
  [
    "required fields",
    [["a", "b"], ["a"]].map((required) => object({ a: string, b: string }, { required })),
    [{ a: "" }],
    [{ b: "" }],
  ],
  ["enums", [["a"], ["b"]].map((values) => ({ ...string, enum: values })), ["a", "b"], ["c"]],
  ["bounds", [1, 5].map((minimum) => ({ ...integer, minimum, maximum: minimum + 1 })), [1, 6], [0, 7]],
  ["patterns", ["^a", "^b"].map((pattern) => ({ ...string, pattern })), ["a", "b"], [1]],
  ["rules", [rule("self != 1"), rule("self != 2")], [1, 2], [3]],
  ["types", [string, listOf(string)], ["", [""]], []],
  ["open objects", [open, object({ a: string })], [{ a: 1, b: 1 }], [""]],
  ["maps", [{ type: "object", additionalProperties: integer }, object({ a: string })], [{ b: 1 }, { a: "" }], [""]],
  ["keys of lists", [keyed("a"), keyed("b")], [[{ a: "" }], [{ b: "" }]], [[{ c: "" }]]],
])("of two versions of a CRD with other %s, an object may fit either", async (_, schemas, fitting, refused) => {
  for (const ordered of [schemas, schemas.toReversed()]) {
    for (const size of fitting) expect(await accepts(ordered, size), JSON.stringify(size)).toBe(true);
    for (const size of refused) expect(await accepts(ordered, size), JSON.stringify(size)).toBe(false);
  }
});

test("among files that are named, the later CRD replaces the earlier", async () => {
  expect(await accepts([string, integer], "", ["0.json", "1.json", "kiln.json"])).toBe(false);
});

test("an object goes by the CRD in its own file", async () => {
  const together = (schema) => toYaml([crd(object({ size: schema })), kiln({ size: "" })]);
  const files = { "production.yaml": together(integer), "staging.yaml": together(string) };
  for (const paths of [["."], Object.keys(files)]) {
    const { resources } = await validateJson(paths, files);
    expect(resources.flatMap(({ file, issues }) => issues.map(({ field }) => `${file} ${field}`))).toEqual([
      "production.yaml spec.size",
    ]);
  }
});
