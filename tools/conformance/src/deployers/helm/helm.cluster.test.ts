import { expect, test } from "vitest";
import { shortRun } from "../short-run.js";

test.each(["helm3", "helm4"])("render gives what %s installs, or its refusal", { timeout: 300_000 }, async (name) => {
  const { status, stdout, stderr } = await shortRun(name, `${name}-suite`, 6);
  expect(stdout + stderr).toContain("6 of 6 agree");
  expect(status).toBe(0);
});
