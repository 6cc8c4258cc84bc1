import { expect, test } from "vitest";
import { shortRun } from "../short-run.js";

test("render gives what Argo CD would apply, or refuses as it does", async () => {
  const { status, stdout, stderr } = await shortRun("argocd", "suite", 12);
  expect({ status, output: stdout + stderr }).toEqual({ status: 0, output: expect.stringContaining("12 of 12 agree") });
});
