import { afterEach, expect, test, vi } from "vitest";
import { Progress } from "./terminal.js";

afterEach(() => vi.useRealTimers());

test.each([
  [true, "\r\x1b[2Klate\r\x1b[2K"],
  [false, ""],
])("on a terminal (%s), only a long run shows progress", (isTTY, expected) => {
  vi.useFakeTimers();
  let written = "";
  const progress = new Progress({ isTTY, write: (text) => (written += text) });
  progress.show("early");
  progress.clear();
  vi.advanceTimersByTime(1000);
  progress.show("late");
  progress.clear();
  expect(written).toBe(expected);
});
