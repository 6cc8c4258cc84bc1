import { run } from "@kubekinds/runtime/internal";
import { expect, test } from "vitest";
import { immutable, immutableParts } from "./immutable.js";

const issuesOf = (rule, now, old) => run(now, (_, report) => rule(now, old, report, "spec"), undefined, false).issues;
const secret = (key) => ({ kind: "Secret", stringData: { key } });

test.each([
  ["a scalar", 2, 1, "it was 1 and is now 2"],
  ["a field that goes", {}, { a: { b: true } }, 'a was {"b":true} and is now unset'],
  ["an item that shifts the rest", ["a", "new", "b"], ["a", "b"], '[1] was unset and is now "new"'],
  ["many changes", { a: 1, b: 1, c: 1, d: 1 }, {}, "c was unset and is now 1, and more"],
  ["a key that objects inherit", { constructor: "a" }, {}, 'constructor was unset and is now "a"'],
  ["a value in a Secret", [secret("new")], [secret("old")], "[0].stringData.key has changed"],
  ["a whole Secret", [secret("new")], [], "[0] was unset and is now a Secret"],
])("the message on %s", (_, now, old, text) => {
  expect(issuesOf(immutable, now, old).map(({ message }) => message)).toEqual([
    expect.stringContaining(`${text}. To make`),
  ]);
});

test("an empty list is the same as none", () => {
  expect(issuesOf(immutable, { a: [] }, {})).toEqual([]);
});

test("a large value gets an error at each change, up to ten", () => {
  const filled = (value) => ({ items: Array(50).fill(value) });
  const fields = issuesOf(immutableParts, filled(1), filled(2)).map(({ field }) => field);
  expect(fields).toEqual(Array.from({ length: 10 }, (_, index) => `spec.items[${index}]`));
});
