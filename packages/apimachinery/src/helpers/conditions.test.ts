import { findCondition, setCondition } from "@kubekinds/apimachinery";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

const [THEN, NOW] = ["2025-01-01T00:00:00Z", "2025-06-01T08:00:00Z"];
const ready = { type: "Ready", status: "True", reason: "Running", message: "" };
const synced = { type: "Synced", status: "True", reason: "Done", message: "", lastTransitionTime: THEN };
const conditions = Object.freeze([Object.freeze({ ...ready, lastTransitionTime: THEN }), synced]);

beforeEach(() => void vi.useFakeTimers({ now: Date.parse(NOW) + 500 }));
afterEach(() => void vi.useRealTimers());

test("finds a condition by its type", () => {
  expect(findCondition(conditions, "Synced")).toBe(synced);
  expect(findCondition(undefined, "Synced")).toBeUndefined();
});

test("adds a new one at the end, in whole seconds", () => {
  expect(setCondition([synced], ready)).toEqual([synced, { ...ready, lastTransitionTime: NOW }]);
  expect(setCondition(undefined, { ...ready, lastTransitionTime: THEN })).toEqual([conditions[0]]);
});

test("moves the time only when the status changes", () => {
  const [failed, reworded] = [
    { ...ready, status: "False" },
    { ...ready, reason: "Healthy" },
  ];
  expect(setCondition(conditions, failed)).toEqual([{ ...failed, lastTransitionTime: NOW }, synced]);
  expect(setCondition(conditions, { ...reworded, lastTransitionTime: NOW })).toEqual([
    { ...reworded, lastTransitionTime: THEN },
    synced,
  ]);
});

test("returns the same list if there is nothing to write", () =>
  expect(setCondition(conditions, ready)).toBe(conditions));
