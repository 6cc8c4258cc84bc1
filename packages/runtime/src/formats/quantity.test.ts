import fc from "fast-check";
import { expect, test } from "vitest";
import { compareQuantities, isWholeQuantity, quantitySign, quantityUnits, RESOURCE_DECIMALS } from "./quantity.js";

test.each([
  ["1", 1000n],
  ["250m", 250n],
  [" +1.5Ki ", 1_536_000n],
  ["1k", 10n ** 6n],
  ["1E", 10n ** 21n],
  ["1E2", 100_000n],
  ["-1n", -1n],
  [".5", 500n],
  ["m", 0n],
  ["9Ei", (2n ** 63n - 1n) * 1000n],
  [1e-7, 1n],
  [2n ** 60n, 2n ** 60n * 1000n],
])("%s is %s thousandths", (quantity, units) => expect(quantityUnits(quantity, RESOURCE_DECIMALS)).toBe(units));

test.each([
  ["1Gi", "1024Mi", 0],
  ["1G", "1Gi", -1],
  [0.1, "100m", 0],
  ["9007199254740993", "9007199254740992", 1],
  ["2u", "1u", 1],
  ["1e999999999", "1e300", 1],
])("%s against %s is %i", (a, b, order) => expect(compareQuantities(a, b)).toBe(order));

test("a quantity is whole once it is rounded up to thousandths", () => {
  expect(["2", "2000m", "1.5Gi", "0.9999", "1.1Gi", 0.5].map(isWholeQuantity)).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
  ]);
});

test("the quick paths agree with exact arithmetic", () => {
  const digits = fc.constantFrom("0", "1", "999", "1000", "1024", "1.5", "0.001", "9223372036854775807");
  const suffix = fc.constantFrom("", "n", "u", "m", "k", "M", "E", "Ki", "Mi", "Ei", "e3", "e-12");
  const quantity = fc.tuple(fc.constantFrom("", "", "-"), digits, suffix).map((parts) => parts.join(""));
  fc.assert(
    fc.property(quantity, quantity, fc.constantFrom(3, 9), (a, b, decimals) => {
      const gap = quantityUnits(a, decimals) - quantityUnits(b, decimals);
      expect(compareQuantities(a, b, decimals)).toBe(Math.sign(Number(gap)));
      expect(quantitySign(a)).toBe(Math.sign(Number(quantityUnits(a))));
    }),
    { seed: 7, numRuns: 3000 },
  );
});
