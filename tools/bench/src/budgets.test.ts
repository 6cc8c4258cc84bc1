import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { check } from "kubekinds";
import { describe, expect, test } from "vitest";
import { BENCH_FOLDER, BUDGETS, programUsing, withEsbuild, withRollup } from "./bundles.js";
import { INSTALL_BUDGET, installedBytes } from "./footprint.js";
import { ownObjects } from "./own-objects.js";

describe.each([
  ["esbuild", withEsbuild],
  ["Rollup", withRollup],
])("under %s", (_name, bundle) => {
  test.each(BUDGETS)("$kinds fit in $bytes bytes, with no Ajv, Zod or eval", async ({ kinds, bytes }) => {
    const code = await bundle(programUsing(kinds));
    expect(code).toContain("is not a known field");
    expect(Buffer.byteLength(code)).toBeLessThanOrEqual(bytes);
    expect(code).not.toMatch(/\beval\(|\bFunction\(|\brequire\(|\bimport\b.{0,40}["'](ajv|zod)|ZodError/);
  });

  test("a type-only import costs nothing", async () => {
    expect(
      (await bundle('import type { IDeployment } from "@kubekinds/apps-v1"; export type Web = IDeployment;'))
        .replace("export{};", "")
        .trim(),
    ).toBe("");
  });

  test("a kind brings no other kind of its group", async () => {
    expect(await bundle(programUsing(["ConfigMap"]))).not.toMatch(/containers|clusterIP/);
  });

  test("a Rollout shares a Deployment's pod validators", async () => {
    const cases = async (kinds) => (await bundle(programUsing(kinds))).match(/case"terminationMessagePolicy"/g);
    expect(await cases(["Deployment", "Rollout"])).toEqual(await cases(["Deployment"]));
    expect(await cases(["Deployment"])).not.toBeNull();
  });
});

test("what Deployment needs installed fits its budget", () => {
  expect(installedBytes("@kubekinds/apps-v1")).toBeLessThanOrEqual(INSTALL_BUDGET);
});

test.each([
  ["kubekinds", 20_000_000],
  ["@kubekinds/cluster", 6_000_000],
])("%s installs no compiler, and fits in %d bytes", (name, bytes) => {
  const folders = new Set();
  const from = realpathSync(join(BENCH_FOLDER, "node_modules/kubekinds"));
  expect(installedBytes(name, name === "kubekinds" ? BENCH_FOLDER : from, folders)).toBeLessThanOrEqual(bytes);
  expect(
    [...folders].filter((folder) => /typescript|redocly/.test(basename(dirname(folder)) + basename(folder))),
  ).toEqual([]);
});

test("the benchmark's own objects are valid", () => {
  expect(ownObjects().flatMap((object) => check(object))).toEqual([]);
});
