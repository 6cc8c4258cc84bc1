import { DYN } from "@kubekinds/cel/internal";
import { compileProgram, EvaluationError, readJson, Unknown } from "@kubekinds/cel/internal/evaluator";
import { expect, test } from "vitest";

const compile = (source) =>
  compileProgram(source, { scope: (name) => (/^[ab]$/.test(name) ? DYN : undefined), release: 36 });

test("a program runs again on other variables", () => {
  const program = compile("a.filter(n, n > b).size()");
  expect([1, 2].map((b) => program.run({ a: [1, 2, 3], b }))).toEqual([2, 1]);
});

test("a number with a fraction is a double, and the JSON is not changed", () => {
  const json = Object.freeze({ ratios: Object.freeze([0.5]), count: 2, other: {} });
  const a = readJson(json);
  expect(compile("type(a.ratios[0]) == double && a.ratios[0] * 2.0 == 1.0 && a.count / 2 == 1").run({ a })).toBe(true);
  expect(a.other).toBe(json.other);
});

test("only an object's own fields can be read", () => {
  expect(compile("has(a.constructor) || '__proto__' in a").run({ a: {} })).toBe(false);
  expect(compile("a.toString").run({ a: {} })).toBeInstanceOf(EvaluationError);
});

test("an unknown value outranks an error, and yields to a settled result", () => {
  const a = { user: new Unknown("the user") };
  expect(compile("a.nothing == 1 || a.user == 1").run({ a })).toBe(a.user);
  expect(compile("a.user == 1 || has(a.user)").run({ a })).toBe(true);
});
