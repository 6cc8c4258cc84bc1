// What only a real process shows: its standard input, its exit status, and the modules that it loads.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { configMap } from "../test/run-cli.js";

const BIN = fileURLToPath(new URL("../bin/kubekinds.js", import.meta.url));

function run(args, input = "", env = {}) {
  return spawnSync(process.execPath, [BIN, ...args], { input, env, encoding: "utf8" });
}

test("reads standard input, and has no colour in a pipe", () => {
  expect(run(["validate"], `\uFEFF${configMap("a")}`)).toMatchObject({
    status: 0,
    stdout: "1 valid, 0 invalid in 1 file\n",
  });
  expect(run(["validate", "-"], configMap("A"))).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^<stdin>:3:/),
  });
  expect(run(["validate"])).toMatchObject({ status: 2, stderr: expect.stringContaining("no manifests") });
});

test("FORCE_COLOR turns colour on", () => {
  expect(run(["validate"], configMap("a"), { FORCE_COLOR: "1" }).stdout).toContain("\x1b[32m");
});

test("has help and a version", () => {
  expect(run(["--version"]).stdout).toBe(`${manifest.version}\n`);
  expect(run(["help", "validate"]).stdout).toContain("--warnings-as-errors");
});

test("loads only the groups that the input needs, and not the generator", () => {
  const { stderr } = run(["validate"], configMap("a"), { NODE_DEBUG: "esm" });
  const packages = new Set(
    [...stderr.matchAll(/Storing \S*\/(?:packages|tools)\/([\w-]+)\/dist/g)].map(([, name]) => name),
  );
  expect([...packages].sort()).toEqual(["apimachinery", "core-v1", "kubekinds", "runtime", "yaml"]);
});
