// What each function computes is tested in tools/conformance, where the same table also runs on a real API server.
import * as runtime from "@kubekinds/crd-runtime";
import { describe, expect, test } from "vitest";
import { compileCelRules, usesOldSelf } from "./index.js";

const text = { type: "string" };
const integers = { type: "array", items: { type: "integer" } };
const object = { type: "object", properties: { name: text, size: { type: "integer" } } };

function withRules(schema, rules) {
  return { ...schema, "x-kubernetes-validations": rules.map((rule) => (typeof rule === "string" ? { rule } : rule)) };
}

function compile(schema, rules, isResourceRoot = false) {
  const constants = [];
  const { code, failures } = compileCelRules(withRules(schema, rules), {
    isResourceRoot,
    use: (name) => `runtime.${name}`,
    hoist: (expression) => `c${constants.push(`const c${constants.length} = ${expression};`) - 1}`,
  });
  const source = `${constants.join("\n")}\nreturn ${code}`;
  const run = new Function("runtime", source)(runtime);
  const check = (self, oldSelf, budget) => {
    const issues = [];
    run(self, oldSelf, (code, path, message) => issues.push({ code, path, message }), budget);
    return issues;
  };
  return { check, failures, source };
}

describe("a broken rule", () => {
  test("is reported with its message, reason and field", () => {
    const rule = { rule: "false", message: " no ", reason: "FieldValueForbidden", fieldPath: ".a['b.\\'c']" };
    expect(compile(object, [rule, "true", "1 >\n 2"]).check({})).toEqual([
      { code: "forbidden", path: ["a", "b.'c"], message: "no" },
      { code: "invalid", path: [], message: "must satisfy the rule 1 > 2" },
    ]);
  });

  test.each([
    [{ name: "x" }, "x"],
    [{}, "plain"],
    [{ name: " " }, "plain"],
    [{ name: "a\nb" }, "plain"],
  ])("on %j has the message %j", (self, message) => {
    const { check } = compile(object, [{ rule: "false", message: "plain", messageExpression: "self.name" }]);
    expect(check(self)).toMatchObject([{ message }]);
  });

  test("that has no value says why, at the node itself", () => {
    const rule = { rule: "self.size > 0", reason: "FieldValueRequired", fieldPath: ".size" };
    expect(compile(object, [rule]).check({})).toEqual([
      { code: "invalid", path: [], message: expect.stringContaining('"size" is not set') },
    ]);
  });
});

describe("oldSelf", () => {
  test("rules run only on an update", () => {
    const { check } = compile(text, ["self == oldSelf"]);
    expect([check("a"), check("a", "a"), check("a", "b")].map((issues) => issues.length)).toEqual([0, 0, 1]);
  });

  test("rules run on a create too with optionalOldSelf", () => {
    const { check } = compile(text, [{ rule: "self == oldSelf.orValue('a')", optionalOldSelf: true }]);
    expect([check("a"), check("b"), check("b", "b")].map((issues) => issues.length)).toEqual([0, 1, 0]);
  });

  test("of the wrong shape fails the rule", () => {
    expect(compile(text, ["oldSelf.startsWith(self)"]).check("a", 5)).toHaveLength(1);
  });

  test("is found by name, not by text", () => {
    const rules = ["[1].all(n, {'a': oldSelf}.size() > n)", "self == 'oldSelf'", "self.oldSelf", "oldSelf +"];
    expect(rules.map((rule) => usesOldSelf(withRules(text, [rule])))).toEqual([true, false, false, false]);
  });
});

describe("the value", () => {
  test("shows its kind and name at a resource's root", () => {
    const rule = "self.kind + self.metadata.name == 'Aa'";
    expect(compile(object, [rule], true).check({ kind: "A", metadata: { name: "a" } })).toEqual([]);
    expect(compile(object, [rule]).failures).toHaveLength(1);
  });

  test("is read by its own fields, and is not changed", () => {
    const schema = {
      type: "object",
      properties: JSON.parse('{"name":{"type":"string"},"__proto__":{"type":"number"}}'),
    };
    const { check } = compile(schema, ["!has(self.name) && self.__underscores__proto__underscores__ / 2.0 == 0.5"]);
    const self = Object.setPrototypeOf(JSON.parse('{"__proto__":1}'), { name: "inherited" });
    expect(check(Object.freeze(self))).toEqual([]);
  });

  test("has fields that may be named in backquotes", () => {
    const schema = { type: "object", properties: { "a-b": text } };
    const { check, failures } = compile(schema, ["self.`a-b` == 'x' && has(self.`a-b`)"]);
    expect([failures, check({ "a-b": "x" }), check({ "a-b": "y" })].map((found) => found.length)).toEqual([0, 0, 1]);
  });

  test("may hold an int as a bigint", () => {
    expect(compile(integers, ["self[0] == self[1] && self == [1, 1] && {1: true}[self[0]]"]).check([1n, 1])).toEqual(
      [],
    );
  });

  test("is converted only as far as the rules look", () => {
    const schema = { type: "object", properties: { name: text, ratio: { type: "number" } } };
    expect(compile(schema, ["has(self.name)"]).source).not.toContain("Reader");
    expect(compile(schema, ["self == oldSelf"]).source).toContain("Reader");
  });
});

describe("an untrusted rule", () => {
  test.each([
    ["self.missing == 1", 'has no field "missing"'],
    ["self.constructor.name == ''", 'has no field "constructor"'],
    ["globalThis.process == 1", 'no variable "globalThis"'],
    ["self.name.valueOf() == ''", "no method valueOf"],
    ["self.name + 1 == 2", "does not apply to (string, int)"],
    ["self.name", "gives string, not bool"],
    ["self.name.matches('(')", "not a valid RE2 pattern"],
    ["self.name == `x`", "out of place"],
    ["9223372036854775808 > 0", "does not fit"],
    [`${"(".repeat(300)}true${")".repeat(300)}`, "nests"],
    [`${"1+".repeat(20_000)}1 > 0`, "chains too many"],
    [`true${" ".repeat(100_000)}`, "longer than"],
  ])("%# is named as a failure, and the others still run", (rule, reason) => {
    const { check, failures } = compile(object, [rule, "false"]);
    expect(failures).toEqual([{ rule, reason: expect.stringContaining(reason) }]);
    expect(check({})).toHaveLength(1);
  });

  test("keeps its text as text", () => {
    const hostile = '*/ "}]); throw 1; // `\\ \u2028';
    const rule = `['a'].all(runtime, self.name == ${JSON.stringify(hostile)} && runtime.matches('/;throw 1;/|a'))`;
    const { check } = compile(object, [{ rule, message: `${hostile}.`, reason: hostile, fieldPath: hostile }]);
    expect(check({ name: hostile })).toEqual([]);
    expect(check({ name: "" })).toEqual([{ code: "invalid", path: [], message: `${hostile}.` }]);
  });

  test("may be a long chain", () => {
    const rule = Array.from({ length: 2000 }, (_, index) => `self.size != ${index}`).join(" && ");
    expect(compile(object, [rule]).check({ size: -1 })).toEqual([]);
  });

  test.each([
    "self.all(a, self.all(b, self.all(c, self.all(d, true)))) || true",
    `['ab']${".map(s, s + s)".repeat(60)}.size() > 0`,
    `[[1]]${".map(l, l + l)".repeat(60)}.size() > 0`,
    `[{1: 1}]${".map(m, {1: m, 2: m})".repeat(60)}.all(m, m == m)`,
    `['aaaa']${".map(s, s.replace('a', s))".repeat(8)}.size() > 0`,
    "lists.range(9223372036854775807).size() > 0",
    "'%.999999999f'.format([1.0]) != ''",
    "quantity('1e999999999').isLessThan(quantity('1'))",
  ])("is stopped at the cost limit: %#", (rule) => {
    expect(compile(integers, [rule, "false"]).check(Array(1000).fill(1))).toMatchObject([{ code: "limit" }]);
  });

  test("shares one budget with the object's other rules", () => {
    const { check } = compile(integers, ["self.all(a, self.all(b, a == b))"]);
    const budget = {};
    const issues = Array.from({ length: 100 }, () => check(Array(300).fill(1), undefined, budget));
    expect(issues.flat()).toMatchObject([{ code: "limit" }]);
    expect(issues[10]).toEqual([]);
  });
});

// Before Kubernetes 1.35 a server refuses these in a new CRD, so they are not in the table that runs on one.
test.each([
  "[1, 2, 3].slice(1, 3) == [2, 3] && [1, 2].reverse() == [2, 1] && lists.range(3) == [0, 1, 2]",
  "[[1], [], [2]].flatten() == [1, 2] && [[[1]], [[2]]].flatten(2) == [1, 2] && [2, 1, 2].distinct() == [2, 1]",
  "[10, 9].sort() == [9, 10] && ['bb', 'c', 'aaa'].sortBy(s, s.size()) == ['c', 'bb', 'aaa']",
])("%s", (rule) => {
  const { check, failures } = compile(object, [rule]);
  expect([...failures, ...check({})]).toEqual([]);
});
