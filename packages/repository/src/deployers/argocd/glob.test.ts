import { expect, test } from "vitest";
import { globMatcher } from "./glob.js";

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
  expect(PATHS.filter(globMatcher(pattern))).toEqual(expected);
});
