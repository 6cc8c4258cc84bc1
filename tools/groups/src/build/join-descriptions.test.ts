import { expect, test } from "vitest";
import { withDescriptions } from "./join-descriptions.js";

const bakery = { name: "bakery", types: { Oven: { properties: { size: { type: "integer" } } } } };

test("a line lands on its field, and $type on the type", () => {
  expect(withDescriptions(bakery, { Oven: { $type: "Bakes.", size: "In loaves." } }).types.Oven).toEqual({
    description: "Bakes.",
    properties: { size: { type: "integer", description: "In loaves." } },
  });
});

test.each([
  [{ Oven: {} }, "Oven.size has no line"],
  [{}, "Oven.size has no line"],
  [{ Oven: { size: "In loaves.", heat: "In degrees." } }, "Oven.heat does not exist"],
  [{ Oven: { size: "In loaves." }, Mill: {} }, "Mill does not exist"],
])("a stale file fails the build: %j", (descriptions, message) => {
  expect(() => withDescriptions(bakery, descriptions)).toThrow(message);
});
