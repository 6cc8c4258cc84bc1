import fc from "fast-check";
import { expect, test } from "vitest";
import { isQuantity, parseQuantity, quantityUnits, RESOURCE_DECIMALS } from "./quantity.js";
import { canonicalQuantity, formatQuantity } from "./quantity-text.js";

test.each([
  [0.5, "500m"],
  [2000, "2k"],
  ["1000m", "1"],
  ["1024Mi", "1Gi"],
  ["1.5Gi", "1536Mi"],
  ["0.5Ki", "512"],
  ["1.1Ki", "1126400m"],
  ["1000Ki", "1000Ki"],
  ["-0.0", "0"],
  ["12e4", "120e3"],
  ["0.1n", "1n"],
  ["9Ei", "9223372036854775807"],
  [" 1Gi ", "1Gi"],
  ["+1", "+1"],
  ["1.500", "1.500"],
])("%j is stored as %j", (quantity, stored) => expect(canonicalQuantity(quantity)).toBe(stored));

test("a resource is rounded up to thousandths", () => {
  expect(["1u", "1001u", "1m"].map((text) => canonicalQuantity(text, RESOURCE_DECIMALS))).toEqual(["1m", "2m", "1m"]);
});

test.each(["", " ", "1 Gi", "1K", "1ki", "Ei", "e-10", "1e", "1\n", "--1"])("%j is no quantity", (text) => {
  expect(isQuantity(text)).toBe(false);
});

test("writing a quantity keeps its value", () => {
  const suffix = fc.constantFrom("", "n", "m", "k", "G", "Ki", "Gi", "e4", "e-5");
  const quantity = fc.tuple(fc.integer({ min: -5000, max: 5000 }), fc.constantFrom("", ".5", ".001"), suffix);
  const keepsValue = (parts) => {
    const text = parts.join("");
    expect(quantityUnits(formatQuantity(parseQuantity(text)))).toBe(quantityUnits(text));
  };
  fc.assert(fc.property(quantity, keepsValue), { seed: 3, numRuns: 2000 });
});
