import { expect, test } from "vitest";
import { isOwnFault } from "./failure.js";

const OURS = `run (${new URL("run.js", import.meta.url)}:1:2)`;
const TIMER = "listOnTimeout (node:internal/timers:1:2)";

test.each([
  [[OURS, "Array.map (<anonymous>)", TIMER], true],
  [[OURS, "/project/app.ts:1:2", TIMER], false],
  [[TIMER], false],
])("whether an uncaught error from %j is a fault of the command: %s", (calls, expected) => {
  const stack = ["Error: no", ...calls].join("\n    at ");
  expect(isOwnFault(Object.assign(new Error("no"), { stack }))).toBe(expected);
});
