import { addQuantities, compareQuantities, formatQuantity, parseQuantity } from "@kubekinds/apimachinery";
import { expect, test } from "vitest";

test.each([
  ["250m", 0.25],
  ["1Ki", 1024],
  ["1.5G", 1.5e9],
  ["12e-3", 0.012],
  [0.1, 0.1],
  [5n, 5],
  ["-1k", -1000],
])("%s is %d", (quantity, value) => {
  expect(parseQuantity(quantity)).toBe(value);
});

test("compares exactly, where numbers would not", () => {
  expect(["1Gi", "1000Mi", "1G", 0.5, "1"].sort(compareQuantities)).toEqual([0.5, "1", "1G", "1000Mi", "1Gi"]);
  expect(compareQuantities("1Ki", 1024)).toBe(0);
  expect(compareQuantities("9007199254740993", "9007199254740992")).toBe(1);
});

test.each([
  [["100m", "200m"], "300m"],
  [[0.1, 0.2], "300m"],
  [["0", "512Mi", "0.5Gi"], "1Gi"],
  [["1G", "1Gi"], "2073741824"],
  [["1Gi", "-256Mi"], "768Mi"],
  [["999E", "1E"], "1e21"],
  [[], "0"],
])("the sum of %j is %s", (quantities, sum) => expect(addQuantities(...quantities)).toBe(sum));

test.each([
  ["0.5", undefined, "500m"],
  ["1.5Gi", undefined, "1536Mi"],
  ["+1.500", undefined, "1500m"],
  [2 ** 30, "BinarySI", "1Gi"],
  ["1000Ki", "DecimalSI", "1024k"],
  ["12M", "DecimalExponent", "12e6"],
])("%s in the format %s is %s", (quantity, format, text) => expect(formatQuantity(quantity, format)).toBe(text));

test.each(["1 Gi", "1GB", "", Number.NaN, undefined])("%j is refused", (quantity) => {
  for (const use of [parseQuantity, formatQuantity, addQuantities, (other) => compareQuantities(1, other)])
    expect(() => use(quantity)).toThrow(/is not a quantity/);
});

test("an absurd exponent is refused", () => expect(() => addQuantities("1e999999999", 1)).toThrow(RangeError));
