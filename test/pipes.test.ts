import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { crd, object } from "./support/crds.js";

import { COMMAND, scratchFolder } from "./support/paths.js";

// pnpm links each dependency, and Node stops following links in the require that follows a statSync of a pipe.
test.skipIf(process.platform === "win32").each([
  ["validate --crd <(cat crd.json) kiln.json", "1 valid"],
  ["validate --crd crd.json <(cat kiln.json)", "1 valid"],
  ["generate <(cat crd.json) --out out", "Generated 1 kind"],
])("%s", (args, summary) => {
  const cwd = scratchFolder(onTestFinished);
  const kiln = { apiVersion: "pottery.example/v1", kind: "Kiln", metadata: { name: "big" } };
  writeFileSync(join(cwd, "crd.json"), JSON.stringify(crd(object({}))));
  writeFileSync(join(cwd, "kiln.json"), JSON.stringify(kiln));
  // pnpm's scripts set NODE_PATH, which would hide the fault.
  const options = { cwd, encoding: "utf8", env: { ...process.env, NODE_PATH: "" } };
  const { stdout, stderr } = spawnSync("bash", ["-c", `"$0" "$1" ${args}`, process.execPath, COMMAND], options);
  expect({ stdout, stderr }).toEqual({ stdout: expect.stringContaining(summary), stderr: "" });
});
