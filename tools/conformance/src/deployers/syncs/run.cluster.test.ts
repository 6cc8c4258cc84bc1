import { expect, test } from "vitest";
import { shortRun } from "../short-run.js";

test("an object and a change to it get the verdicts of Argo CD's own syncs", async () => {
  const { status, stdout } = await shortRun("syncs", "suite", 20);
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining("20 of 20 agree") });
});
