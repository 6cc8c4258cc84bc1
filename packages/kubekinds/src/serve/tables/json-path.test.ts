// table.cluster.test.ts compares the dialect with a real server's.
import { expect, test } from "vitest";
import { jsonPath } from "./json-path.js";

test("a filter finds its item, and nothing is inherited", () => {
  const object = {
    conditions: [
      { type: "A", status: "False" },
      { type: "Ready", status: "True" },
    ],
  };
  expect(jsonPath('.conditions[?(@.type == "Ready")].status')(object)).toBe("True");
  expect(jsonPath(".constructor")(object)).toBe(undefined);
  expect(jsonPath(".conditions[")).toBe(undefined);
});

test("steps that repeat their results do not multiply the work", () => {
  const nested = Array.from({ length: 100 }).reduce((inner) => ({ a: [inner] }), 7);
  expect(jsonPath(".a[0,0,0]".repeat(100))(nested)).toBe(7);
  expect(jsonPath(`${"..a".repeat(50)}.b`)(nested)).toBe(undefined);
});
