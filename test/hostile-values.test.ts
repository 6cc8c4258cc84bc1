import { ControllerRevision } from "@kubekinds/apps-v1";
import { ConfigMap } from "@kubekinds/core-v1";
import { edited, summarize } from "@kubekinds/testing";
import fc from "fast-check";
import { check } from "kubekinds";
import { expect, test } from "vitest";
import { configMap, deployment } from "./support/objects.js";
import { SNAPSHOTS } from "./support/paths.js";

const revision = (data) => ({
  apiVersion: "apps/v1",
  kind: "ControllerRevision",
  metadata: { name: "a" },
  revision: 1,
  data,
});

test.each([[null], [undefined], ["text"], [7], [[]], [() => {}], [Symbol()]])("%s is one issue", (value) => {
  expect(summarize(check(value))).toEqual(["type"]);
  expect(summarize(ConfigMap.check(value))).toEqual(["type"]);
});

test("a cycle with two branches, a very deep value and a List of itself meet a limit", () => {
  const cycle = {};
  Object.assign(cycle, { left: cycle, right: cycle });
  let deep = [];
  for (let level = 0; level < 100_000; level++) deep = [deep];
  const list = { apiVersion: "v1", kind: "List", items: [] };
  list.items.push(list, list);
  for (const value of [revision(cycle), revision({ deep }), list])
    expect(check(value).map(({ code }) => code)).toEqual(["limit"]);
  expect(() => new ControllerRevision(revision(cycle)).toJSON()).toThrow(/contains itself/);
});

test("a getter that throws is an issue", () => {
  const value = Object.defineProperty({ ...configMap }, "data", { enumerable: true, get: () => JSON.parse("{") });
  expect(check(value).map(({ code }) => code)).toEqual(["unchecked"]);
});

test("__proto__ is a key like any other", () => {
  const value = JSON.parse(
    '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"__proto__":{"x":1},"data":{"__proto__":null}}',
  );
  expect(summarize(check(value))).toEqual(["unknown-field __proto__"]);
  expect(new ConfigMap(value)).toBeInstanceOf(ConfigMap);
  expect(JSON.stringify(new ConfigMap(value))).toBe(JSON.stringify(value));
  expect(summarize(check({ apiVersion: "__proto__", kind: "constructor" }))).toEqual(["unknown-kind apiVersion"]);
  expect(Object.keys(Object.prototype)).toEqual([]);
});

test("wrong options are an issue", () => {
  for (const options of [
    { kubernetesVersion: "1.12" },
    { kubernetesVersion: 1.34 },
    { level: "deep" },
    { unknownFields: "drop" },
  ]) {
    expect(summarize(check(edited(deployment, { spec: 1 }), options))).toEqual(["options"]);
  }
});

/** Values that mostly have the schema's shape, so that they reach the rules. */
function nearlyFitting(schema, owner, depth) {
  const stray = fc.constantFrom(null, "", 0, -1, true, [], {}, [null], 2n ** 62n);
  if (schema.$ref) {
    const [packageName, typeName] = schema.$ref.split("#");
    const target = SNAPSHOTS.find(({ name }) => name === packageName) ?? owner;
    return depth > 9
      ? fc.constant(null)
      : fc.constant(0).chain(() => nearlyFitting(target.types[typeName], target, depth + 1));
  }
  const word = fc.constantFrom("", "a", "A/b", "1", "10%", "10.0.0.1/8", "__proto__", ...(schema.enum ?? []));
  const part = (inner) => nearlyFitting(inner, owner, depth);
  const some = (fields) =>
    fc
      .subarray(fields, { maxLength: Math.min(fields.length, 5) })
      .chain((chosen) => fc.record(Object.fromEntries(chosen.map(([name, field]) => [name, part(field)]))));
  let fitting = schema.format === "byte" || schema.format?.endsWith("time") ? fc.constant(null) : word;
  if (schema.properties) fitting = some(Object.entries(schema.properties));
  else if (schema.items) fitting = fc.array(part(schema.items), { maxLength: 2 });
  else if (schema.additionalProperties)
    fitting = fc.dictionary(word, part(schema.additionalProperties), { maxKeys: 2 });
  else if (schema.type === "boolean") fitting = fc.boolean();
  else if (schema.type !== "string")
    fitting = fc.constantFrom(-1, 0, 1, 70_000, ...(schema.format === "int64" ? [2n ** 62n] : []));
  return fc.oneof(
    { weight: 30, arbitrary: fitting },
    { weight: 3, arbitrary: fc.constant(null) },
    { weight: 1, arbitrary: stray },
  );
}

test.each(SNAPSHOTS)("no rule of $name throws or changes its value", async (snapshot) => {
  const classes = await import(`@kubekinds/${snapshot.name}`);
  for (const [name, type] of Object.entries(snapshot.types)) {
    const property = fc.property(nearlyFitting(type, snapshot, 5), (value) => {
      const before = fc.stringify(value);
      expect(classes[name].check(value).filter(({ message }) => message.startsWith("could not be checked"))).toEqual(
        [],
      );
      expect(fc.stringify(value)).toBe(before);
    });
    fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 12), endOnFailure: true });
  }
});
