import { RE2JS } from "re2js";
import { expect, test } from "vitest";
import { programSize } from "./program-size.js";

test.each([
  "^abc$",
  "a{1000}",
  "(abc){100}",
  "((ab){10}c){50}",
  "[{(]{300}",
  String.raw`\({200,}`,
  "^[a-z]([-a-z]{0,61}[a-z])?$",
])("the size of %s is near RE2's own", (pattern) => {
  const ratio = programSize(pattern) / RE2JS.compile(pattern).programSize();
  expect(ratio).toBeGreaterThan(0.4);
  expect(ratio).toBeLessThan(2);
});
