import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { configMap, folderWith, runCli, runCliIn } from "../../../test/run-cli.js";

const SAMPLE = readFileSync(new URL("../../../test/samples/baseline-format-1.json", import.meta.url), "utf8");
const withFinalizers = (list) => configMap(`a, namespace: shop, finalizers: [${list}]`);

test.each([
  ["the same issues, moved", `# moved\n${withFinalizers("a.test/b, 1, 2")}`, 0, "2 issues ignored"],
  ["one more of them", withFinalizers("1, 2, 3"), 1, "1 invalid"],
  ["another issue", `${withFinalizers("1, 2")}x: 1\n`, 1, "x: is not a known field"],
  ["one fewer", withFinalizers("1"), 0, "has 1 issue that the files no longer have"],
])("a baseline of format 1, from another folder, on %s", async (_, text, status, message) => {
  const folder = folderWith({
    "kubekinds.yaml": "baseline: accepted.json",
    "accepted.json": SAMPLE,
    "apps/a.yaml": text,
  });
  expect(await runCliIn(join(folder, "apps"), ["validate", "."])).toMatchObject({
    status,
    stdout: expect.stringContaining(message),
  });
});

test("an update keeps the entries of files that it did not check, unless they are gone", async () => {
  const folder = folderWith({ "a.yaml": configMap("A"), "b.yaml": configMap("B"), "c.yaml": configMap("C") });
  const run = (...args) => runCliIn(folder, ["validate", "--baseline", "accepted.json", ...args]);
  const files = () => JSON.parse(readFileSync(join(folder, "accepted.json"), "utf8")).issues.map(({ file }) => file);
  expect((await run("--update-baseline", ".")).status).toBe(0);
  expect(files()).toEqual(["a.yaml", "b.yaml", "c.yaml"]);
  expect(await run("--warnings-as-errors", "a.yaml")).toMatchObject({
    status: 0,
    stdout: expect.not.stringContaining("warning"),
  });
  writeFileSync(join(folder, "a.yaml"), configMap("a"));
  rmSync(join(folder, "c.yaml"));
  await run("--update-baseline", "a.yaml");
  expect(files()).toEqual(["b.yaml"]);
});

test.each([
  [["--baseline", "none.json"], "does not exist"],
  [["--update-baseline"], "needs --baseline"],
  [["--baseline", "a.yaml", "--update-baseline"], "is not a baseline"],
  [["--baseline", "other.json", "--update-baseline"], "is not a baseline"],
  [["--baseline", "later.json"], "a later release"],
  [["--baseline", "none/a.json", "--update-baseline"], "cannot write"],
])("%j is a usage error", async (args, message) => {
  const files = { "a.yaml": configMap("a"), "other.json": '{"name": "a"}', "later.json": '{"format": 2}' };
  expect(await runCli(["validate", ...args, "a.yaml"], files)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});
