import { run } from "@kubekinds/runtime/internal";
import { expect, test } from "vitest";
import { annotations, labels } from "./labels.js";

const faults = (rule, key) => run({ [key]: "a" }, rule, undefined, false).issues.length;

test("a key's verdict does not depend on the keys checked before it", () => {
  expect(faults(annotations, "Example.com/a")).toBe(0);
  for (let index = 0; index < 1100; index++) {
    expect(faults(labels, `example.com/a${index}`)).toBe(0);
    expect(faults(labels, "Example.com/a")).toBe(1);
  }
});
