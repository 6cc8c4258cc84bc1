import { expect, test } from "vitest";
import { parseGoDuration, parseLooseDuration } from "./time.js";

const SECOND = 1_000_000_000n;

test.each([
  ["0", 0n, 0n],
  ["-1h30m", -5400n * SECOND, -5400n * SECOND],
  [".5µs", 500n, 500n],
  ["2 days", undefined, 172_800n * SECOND],
  ["1", undefined, undefined],
  ["", undefined, undefined],
  ["9223372036854775808ns", undefined, undefined],
])("%j", (text, strict, loose) => expect([parseGoDuration(text), parseLooseDuration(text)]).toEqual([strict, loose]));
