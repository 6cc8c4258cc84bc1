import { expect, test } from "vitest";
import { duration } from "./cells.js";

const [HOUR, DAY, YEAR] = [3600, 86_400, 365 * 86_400];

test.each([
  [-2, "<invalid>"],
  [-1.5, "0s"],
  [119, "119s"],
  [120, "2m"],
  [599, "9m59s"],
  [3 * HOUR - 1, "179m"],
  [8 * HOUR - 1, "7h59m"],
  [2 * DAY - 1, "47h"],
  [8 * DAY - 1, "7d23h"],
  [2 * YEAR - 1, "729d"],
  [8 * YEAR - 1, "7y364d"],
  [8 * YEAR + DAY, "8y"],
])("%d seconds are %s", (seconds, text) => expect(duration(seconds * 1000)).toBe(text));
