import fc from "fast-check";
import { expect, test } from "vitest";
import { data } from "../test/arbitraries.js";
import { loadYaml, toYaml } from "./index.js";

test("writes apiVersion and kind first, and multi-line text as a block", () => {
  const object = {
    metadata: { name: "a", labels: undefined },
    data: { Makefile: "all:\n\techo hi\n", indented: "  a\nb", spaced: "a\n\n" },
    list: [{ a: [], b: {} }, [1, 2], "--flag=x"],
    kind: "ConfigMap",
    apiVersion: "v1",
  };
  expect(toYaml([object, { a: 1 }])).toBe(`apiVersion: v1
kind: ConfigMap
metadata:
  name: a
data:
  Makefile: |
    all:
    \techo hi
  indented: |2-
      a
    b
  spaced: |+
    a

list:
- a: []
  b: {}
- - 1
  - 2
- --flag=x
---
a: 1
`);
});

test.each(["no", "y", "0644", "1e3", "", "~", "1:30", "2024-01-02", "<<", "*", "a: b", "1e400"])(
  "quotes %j",
  (text) => {
    expect(toYaml({ [text]: text })).toBe(`"${text}": "${text}"\n`);
  },
);

test.each(["nginx:1.27", "500m", "10.0.0.1", "https://example.test/#a", "é"])("leaves %j bare", (text) => {
  expect(toYaml({ a: text })).toBe(`a: ${text}\n`);
});

test("takes class instances at any depth, and any iterable", () => {
  const inner = { toJSON: () => ({ at: new Date(0) }) };
  expect(toYaml(new Set([{ toJSON: () => ({ inner }) }]))).toBe('inner:\n  at: "1970-01-01T00:00:00.000Z"\n');
});

const cycle = { a: {} };
cycle.a = cycle;
test.each([
  [{ a: [NaN] }, /at a\.0: NaN/],
  [{ a: new Map([[1, 2]]) }, /at a: Map/],
  [{ a() {} }, /at a: Function/],
  [{ a: "\ud800" }, /surrogate/],
  [cycle, /holds itself/],
])("refuses what would be lost: %#", (value, message) => {
  expect(() => toYaml(value)).toThrow(message);
});

test("loadYaml reads back what toYaml writes", () => {
  const objects = fc.array(
    data.map((value) => ({ value })),
    { maxLength: 3 },
  );
  const property = fc.property(objects, (written) => void expect(loadYaml(toYaml(written))).toEqual(written));
  fc.assert(property, { seed: 1, numRuns: 1500 });
});
