import { expect, test } from "vitest";
import { shortRun } from "../short-run.js";

test("generated repositories give Flux's objects, or its refusal", { timeout: 300_000 }, async () => {
  expect(await shortRun("flux", "suite", 10)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("10 of 10 agree"),
  });
});
