import fc from "fast-check";
import { expect, test } from "vitest";
import { isDnsLabel } from "./names.js";

test("a DNS label is up to 63 lower-case letters, digits and inner dashes", () => {
  // The neighbours of each range are among the characters.
  const piece = fc.constantFrom(..."az09-`{/:,.A_é\n", "x".repeat(31));
  const agrees = (name) => {
    expect(isDnsLabel(name)).toBe(/^(?!-)[-a-z\d]{1,63}(?<!-)$/.test(name));
  };
  fc.assert(fc.property(fc.string({ unit: piece, maxLength: 4 }), agrees), { seed: 1, numRuns: 3000 });
  for (const length of [63, 64]) agrees("x".repeat(length));
});
