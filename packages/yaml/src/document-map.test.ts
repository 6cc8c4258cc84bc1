import fc from "fast-check";
import { expect, test } from "vitest";
import { data } from "../test/arbitraries.js";
import { typist } from "../test/typed-yaml.js";
import { toYaml } from "./index.js";
import { countComments, DocumentMap, DocumentReader, findComments, splitDocuments, startLine } from "./internal.js";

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
  [["base", "b", 1, "k"], 4, 35, true],
  [["spec", "list", 0], 8, 3, true],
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

test("a key that a later merge overwrites is not where its value is", () => {
  const map = new DocumentMap([...splitDocuments("a: 1\nb: 1\n<<: {a: 2}")][0]);
  expect([map.locate(["a"]).exact, map.locate(["b"]).exact]).toEqual([false, true]);
});

test("finds the keys, values and comments of YAML as people type it", () => {
  const type = typist(3);
  const sources = Array.from({ length: 3000 }, () => [...splitDocuments(type("a"))]).flat();
  let found = 0;
  for (const source of sources) {
    const { text } = source;
    const { value, problems } = new DocumentReader().read(source);
    if (problems.length > 0 || /\*|<</.test(text)) continue;
    const map = new DocumentMap(source);
    const marks = (part) => String(part).match(/[ckv]\d+_/g) ?? [];
    const marksIn = ({ start, end }) => marks(text.slice(start, end));
    for (const [path, leaf] of leaves(value, [])) {
      const { key, scalar, exact } = map.locate(path);
      expect([exact, scalar?.value ?? leaf], text).toEqual([true, leaf]);
      if (key) expect(marksIn(key), text).toEqual(marks(path.at(-1)));
      if (marks(leaf).length > 0)
        expect(marksIn(scalar), text).toEqual(
          expect.arrayContaining(marks(leaf).filter((mark) => text.includes(mark))),
        );
      found++;
    }
    // What is in no key or value is in a comment.
    const data = toYaml([value]);
    const rest = marks(text).filter((mark) => mark[0] === "c" && !data.includes(mark));
    expect(
      findComments(source)
        .flatMap(marksIn)
        .filter((mark) => mark[0] === "c"),
      text,
    ).toEqual(rest);
  }
  expect(found).toBeGreaterThan(5000);
});
