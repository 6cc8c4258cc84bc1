import { expect, test } from "vitest";
import { directoryGlob, valuesGlob } from "./glob.js";

const PATHS = ["one.yaml", "two.json", "sub/one.yaml", "a,b}.yaml"];

test.each([
  ["*.yaml", ["one.yaml", "sub/one.yaml", "a,b}.yaml"]],
  ["**/*.yaml", ["sub/one.yaml"]],
  ["sub?one.yaml", ["sub/one.yaml"]],
  ["{one.yaml,*.{json,yml}}", ["one.yaml", "two.json"]],
  ["{one.yaml, two.json}", ["one.yaml"]],
  ["[n-p]*", ["one.yaml"]],
  ["[!osa]*", ["two.json"]],
  ["a,b}.yaml", ["a,b}.yaml"]],
  ["\\*.yaml", []],
  ["./one.yaml", []],
  ["[o*", []],
  ["", []],
  [`${"*o".repeat(5000)}!`, []],
  ["{".repeat(100_000), []],
])("pattern %#", (pattern, expected) => {
  expect(PATHS.filter(directoryGlob(pattern))).toEqual(expected);
});

test.each([
  ["*.yaml", ["one.yaml", "a,b}.yaml"]],
  ["**/one.yaml", ["one.yaml", "sub/one.yaml"]],
  ["sub?one.yaml", []],
  ["{sub/*,two.*}", ["two.json", "sub/one.yaml"]],
  ["sub/**", ["sub/one.yaml"]],
])("the values files %s", (pattern, expected) => {
  expect(PATHS.filter(valuesGlob(pattern))).toEqual(expected);
});

test("too many alternatives are refused", () => {
  expect(() => directoryGlob("{a,b}".repeat(100))).toThrow(/over 2000/);
});
