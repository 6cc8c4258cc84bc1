import { isDeepStrictEqual } from "node:util";
import { dump } from "js-yaml";
import { expect, test } from "vitest";
import { outline } from "../outline.js";
import { reconcile } from "../reconcile.js";
import { readSimple } from "./collections.js";

const CASES = Number(process.env.YAML_CASES ?? 10_000);

function readCarefully(text) {
  try {
    const roots = outline(text);
    const problems = roots[0] ? reconcile(roots[0], { text, json: false }) : [];
    return roots.length > 1 || problems.length > 0 ? "refused" : (roots[0]?.value ?? null);
  } catch {
    return "refused";
  }
}

/** With the order of the keys. */
function ordered(value) {
  if (typeof value !== "object" || value === null) return value;
  return [Object.getPrototypeOf(value), Object.entries(value).map(([key, field]) => [key, ordered(field)])];
}

const WORDS = [
  ..."a b name x/y.z on no ~ null 1 -1 0x1f 1.5 010 .inf 9007199254740993 << __proto__ toString --flag".split(" "),
  ..."a:b a#b a:: http://x:80/y?a=b&c it's é 日本 $(A) a,b a[0] {{x}} *".split(" "),
  ...["", "two words", "a long line of words that is folded", "a\nb\n", "a\n\n b\nc", 'say "a"\\', "a\n\n", "a \nb"],
];
const MARKS = [
  ..."-?:,[]{}#&*!|>'\"%@`\\\t\u00a0\u0085\u2028\ufeff\0",
  ...[" ", " ", "  ", "\n", "\n", "\n\n", "\n ", "\n  ", "\n    ", ": ", ":\n", "- ", " #", " # c\n", "\n# c\n"],
  ...["''", "\\n", "\\/", "\\\n", "|\n", "|-\n", ">\n", ">-\n", "|+\n", "|2\n", "...", "---", "[]", "{}", "a: "],
  ...["&x ", " &x", "*x", "*ref_0", ": &ref_0 ", "<<: "],
];

function generator(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (items) => items[below(items.length)];
  const some = (make) => Array.from({ length: below(4) }, make);
  const mapping = (depth) => Object.fromEntries(some(() => [pick(below(5) ? [..."cdefghij"] : WORDS), value(depth)]));
  const value = (depth) => {
    if (depth === 0 || below(3) === 0) return below(6) ? pick(WORDS) : pick([null, true, 7, -0.5]);
    return below(2) ? mapping(depth - 1) : some(() => value(depth - 1));
  };
  const written = () => {
    const root = below(5) ? { k: value(3), ...mapping(2) } : [value(3), value(2)];
    // Written with an anchor and an alias.
    if (below(3) === 0) root.again = pick([root.k ?? 1, [root.k ?? 1]]);
    if (below(10) === 0) return JSON.stringify(root, null, below(3));
    const style = { indent: 1 + below(4), noArrayIndent: !below(2), lineWidth: pick([10, 80]), noCompatMode: true };
    return dump(root, { ...style, flowLevel: pick([-1, -1, 1, 2]), quotingType: pick(['"', "'"]) });
  };
  return () => {
    if (below(8) === 0) return Array.from({ length: 1 + below(9) }, () => pick(below(3) ? MARKS : WORDS)).join("");
    let text = written();
    if (below(6) === 0) text = text.replace(/:(?=\s)/g, () => pick([":", ":", ": &x", ": &y", ": *x\n#"]));
    for (let edits = below(4); edits > 0; edits--) {
      const at = below(text.length + 1);
      text = text.slice(0, at) + (below(4) ? pick(below(4) ? MARKS : WORDS) : "") + text.slice(at + below(3));
    }
    return text;
  };
}

test("whatever it reads, the careful reading gives too", () => {
  const next = generator(17);
  const differing = [];
  let read = 0;
  for (let count = 0; count < CASES; count++) {
    const text = next();
    const value = readSimple(text);
    if (value === undefined) continue;
    read++;
    if (!isDeepStrictEqual(ordered(value), ordered(readCarefully(text)))) differing.push(text);
  }
  expect(differing.sort((a, b) => a.length - b.length).slice(0, 12)).toEqual([]);
  expect(read).toBeGreaterThan(CASES / 4);
});

test.each([
  ["a:\n- b: 1 # c\n  d: [e, 'f']\n-\n", { a: [{ b: 1, d: ["e", "f"] }, null] }],
  ["a: |\n  b && c\n\n   d\ne: >-\n  f\n  g\n", { a: "b && c\n\n d\n", e: "f g" }],
  ["a: b\n  c\nd: \"e\\n\n  f\"\ng: 'it''s'", { a: "b c", d: "e\n f", g: "it's" }],
  ['{"a":{"b":[1,null]}}', { a: { b: [1, null] } }],
  ["a: &b\n  c: 1\nd:\n- *b\n", { a: { c: 1 }, d: [{ c: 1 }] }],
  ["a: [--b, -1]", { a: ["--b", -1] }],
  ["# nothing\n", null],
])("reads %j", (text, value) => {
  expect(readSimple(text)).toEqual(value);
});

test.each(["a: !b c", "a: &b [*b]", "a: 1\na: 2", "a: b: c", "a:\n\tb: c", "on: 1", "[".repeat(150) + "]".repeat(150)])(
  "leaves %j to the parser",
  (text) => {
    expect(readSimple(text)).toBeUndefined();
  },
);
