import { expect, test } from "vitest";
import * as gates from "./feature-gates.js";

const { FEATURE_GATES, featureGate, ...constants } = gates;

test("each constant has its gate's name, and one row in the table", () => {
  expect(Object.entries(constants).filter(([name, gate]) => featureGate(name) !== gate)).toEqual([]);
  expect(FEATURE_GATES.map(([[name]]) => name).sort()).toEqual(Object.keys(constants).sort());
});

test("a gate is added, then turned on, then locked", () => {
  for (const [[name, enabledSince = Infinity], addedIn, lockedSince = Infinity] of FEATURE_GATES)
    expect(addedIn <= enabledSince && enabledSince <= lockedSince, name).toBe(true);
});
