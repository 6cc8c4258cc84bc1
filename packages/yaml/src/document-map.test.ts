import fc from "fast-check";
import { expect, test } from "vitest";
import { data } from "../test/arbitraries.js";
import { toYaml } from "./index.js";
import { countComments, DocumentMap, splitDocuments, startLine } from "./internal.js";

const TEXT = `first: 1
---
# about
base: &base {a: 1, flag, "b": [x, k: v, y]}
spec:
  empty:
  list:
  -
  - name: a # why
    text: | # header
      # kept
  - *base
  url: "a #b"
`;
const [, source] = splitDocuments(TEXT);

test.each([
  [[], 4, 1, true],
  [["base", "b"], 4, 26, true],
  [["base", "b", 2], 4, 41, true],
  [["spec", "empty"], 6, 3, true],
  [["spec", "list", 1, "text"], 10, 5, true],
  [["spec", "list", 1, "missing"], 9, 5, false],
  [["spec", "list", 2, "a"], 12, 5, false],
  [["spec", "url"], 13, 3, true],
])("locates %j", (path, line, column, exact) => {
  const map = new DocumentMap(source);
  const located = map.locate(path);
  expect({ ...map.position(located.start), exact: located.exact }).toEqual({ line, column, exact });
});

test("a document starts at its first key", () => expect(startLine(source)).toBe(4));

test("counts comments, and no # inside a scalar", () => expect(countComments(source)).toBe(3));

function* leaves(value, path) {
  if (typeof value !== "object" || value === null) yield [path, value];
  else
    for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value))
      yield* leaves(child, [...path, key]);
}

test("finds every scalar that toYaml writes", () => {
  const property = fc.property(data, (value) => {
    const [written] = splitDocuments(toYaml({ value }));
    const map = new DocumentMap(written);
    for (const [path, leaf] of leaves(value, ["value"])) expect(map.locate(path).scalar?.value).toBe(leaf);
    expect(countComments(written)).toBe(0);
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});
