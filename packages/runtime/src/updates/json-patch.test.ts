import { applyJsonPatch, applyMergePatch, FailedTest } from "@kubekinds/runtime/internal/updates";
import { expect, test } from "vitest";

const object = Object.freeze({ a: Object.freeze({ "b/~": 1 }), list: Object.freeze([1, 2, 3]) });

function codeOf(operations) {
  try {
    applyJsonPatch(object, operations);
  } catch (error) {
    return error.code;
  }
}

test.each([
  [{ op: "add", path: "/list/-", value: 4 }, { list: [1, 2, 3, 4] }],
  [{ op: "add", path: "/list/-1", value: 4 }, { list: [1, 2, 3, 4] }],
  [{ op: "add", path: "/list/0", value: 4 }, { list: [4, 1, 2, 3] }],
  [{ op: "add", path: "/c" }, { c: null }],
  [{ op: "remove", path: "/list/-3" }, { list: [2, 3] }],
  [{ op: "remove", path: "/a/b~1~0" }, { a: {} }],
  [{ op: "replace", path: "/absent", value: 1 }, { absent: 1 }],
  [{ op: "move", from: "/list/0", path: "/list/2" }, { list: [2, 3, 1] }],
  [{ op: "copy", from: "/absent", path: "/c" }, { c: null }],
  [{ op: "test", path: "/absent", value: null }, {}],
  [{ op: "test", path: "", value: object }, {}],
])("applies %j", (operation, changed) => {
  expect(applyJsonPatch(object, [operation])).toEqual({ ...object, ...changed });
});

test.each([
  [{}, 400],
  [[1], 400],
  [[{ op: "delete", path: "/a" }], 422],
  [[{ op: "remove", path: "/absent" }], 422],
  [[{ op: "remove", path: "/constructor" }], 422],
  [[{ op: "add", path: "/absent/b", value: 1 }], 422],
  [[{ op: "add", path: "/list/4", value: 1 }], 422],
  [[{ op: "replace", path: "/list/-", value: 1 }], 422],
  [[{ op: "move", from: "/a", path: "/a/b" }], 422],
])("refuses %j", (operations, code) => {
  expect(codeOf(operations)).toBe(code);
});

test("a failed test can be told from other faults", () => {
  expect(() => applyJsonPatch(object, [{ op: "test", path: "/list", value: [1, 2] }])).toThrow(FailedTest);
});

test("operations and copies are limited", () => {
  const tests = (length) => Array.from({ length }, () => ({ op: "test", path: "/list/0", value: 1 }));
  expect([codeOf(tests(10_000)), codeOf(tests(10_001))]).toEqual([undefined, 413]);
  expect(codeOf(Array.from({ length: 60 }, (_, index) => ({ op: "copy", from: "/a", path: `/a/${index}` })))).toBe(422);
});

test("__proto__ is a key like any other", () => {
  const added = applyJsonPatch({}, [{ op: "add", path: "/__proto__", value: { a: 1 } }]);
  expect(JSON.stringify(applyMergePatch(added, JSON.parse('{"__proto__":{"b":2}}')))).toBe(
    '{"__proto__":{"a":1,"b":2}}',
  );
  expect(codeOf([{ op: "add", path: "/__proto__/a", value: 1 }])).toBe(422);
});

test("a merge patch replaces lists, and drops nulls even in their items", () => {
  const patch = { a: { "b/~": null, c: { d: null } }, list: [{ e: null }, null] };
  expect(applyMergePatch(object, patch)).toEqual({ a: { c: {} }, list: [{}, null] });
});
