import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { configMap, folderWith, runCliIn } from "../../test/run-cli.js";

const BIN = fileURLToPath(new URL("../../bin/kubekinds.js", import.meta.url));
const ARGS = ["validate", "."];

async function setUp() {
  const folder = folderWith({ "a.yaml": configMap("a", "data: {b: 1}") });
  const cache = folderWith({});
  const run = (KUBEKINDS_CACHE = cache) => {
    const options = { cwd: folder, env: { KUBEKINDS_CACHE }, encoding: "utf8" } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...ARGS], options);
    return { status, stdout, stderr };
  };
  const entry = () => join(cache, "code", readdirSync(join(cache, "code")).sort()[0]);
  return { folder, run, entry, expected: await runCliIn(folder, ARGS) };
}

test("the first run keeps V8's code, the second uses it, and damaged code is replaced", async () => {
  const { run, entry, expected } = await setUp();
  expect(expected.status).toBe(1);
  expect(run()).toEqual(expected);
  const written = statSync(entry()).ino;
  expect(run()).toEqual(expected);
  expect(statSync(entry()).ino).toBe(written);

  const damaged = readFileSync(entry()).fill(7, 100, 200);
  writeFileSync(entry(), damaged);
  expect(run()).toEqual(expected);
  expect(readFileSync(entry()).equals(damaged)).toBe(false);
});

test("a cache that is off, or cannot be written, changes nothing", async () => {
  const { folder, run, expected } = await setUp();
  expect(run("off")).toEqual(expected);
  expect(run(join(folder, "a.yaml"))).toEqual(expected);
  expect(readdirSync(folder)).toEqual(["a.yaml"]);
});
