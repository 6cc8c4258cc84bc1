// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables.
import { expect, test } from "vitest";
import { SubstitutionError } from "./envsubst.js";
import { substitute } from "./envsubst-yaml.js";

test.each([
  ["${A}", "value", "80", 80],
  ["${A}", "value", "", null],
  ["${A}", "value", "a #b", "a"],
  ["${A}", "item", "a: b", { a: "b" }],
  ["${A}", "key", "80", "80"],
  ["x: ${A}", "value", "it''s", "x: it's"],
  ["\t${A}", "value", "a\\nb", "\ta\nb"],
  ["one\n${A}\n", "value", "'a\\nb: c", "one\n'a\\nb: c\n"],
  [" one\n${A}", "item", "a", " one\na"],
  ["one\n${A}\n", "value", "", "one\n"],
])("%j as a %s, with %j", (scalar, position, value, result) => {
  expect(substitute(scalar, position, () => value)).toEqual({ value: result, unknown: false });
});

test.each([
  ["${A}", "a: b"],
  ["${A}", "*a"],
  ["x: ${A}", "it's"],
  ["\t${A}", "\\q"],
])("%j is broken by %j", (scalar, value) => {
  expect(() => substitute(scalar, "value", () => value)).toThrow(SubstitutionError);
});
