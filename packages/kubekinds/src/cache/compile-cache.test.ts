import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { issuesOf, resource, sizedCrd } from "../../test/custom-kinds.js";
import { folderWith, runCliIn } from "../../test/run-cli.js";

const kilns = (size) => JSON.stringify(sizedCrd("pottery.example", "Kiln", size));

function setUp() {
  const size = { type: "integer", "x-kubernetes-validations": [{ rule: "self < 1000" }] };
  const folder = folderWith({
    "crd.json": kilns(size),
    "a.json": resource("pottery.example/v1", "Kiln", { size: 1000 }),
  });
  const run = async (cache = join(folder, "cache")) => {
    const { stdout } = await runCliIn(folder, ["validate", "-o", "json", "--crd", "crd.json", "a.json"], {
      KUBEKINDS_CACHE: cache,
    });
    return issuesOf(JSON.parse(stdout));
  };
  const entries = () => readdirSync(join(folder, "cache/kinds")).map((name) => join(folder, "cache/kinds", name));
  return { folder, run, entries };
}

test("a second run takes the kind from the cache, until the CRD changes", async () => {
  const { folder, run, entries } = setUp();
  expect(await run()).toEqual(["invalid spec.size"]);
  const [entry] = entries();
  const written = statSync(entry).ino;
  expect(await run()).toEqual(["invalid spec.size"]);
  expect(statSync(entry).ino).toBe(written);
  writeFileSync(join(folder, "crd.json"), kilns({ type: "string" }));
  expect(await run()).toEqual(["type spec.size"]);
});

test.each([
  ["is cut short", (text) => text.slice(0, -9)],
  ["is empty", () => ""],
  ["has other code", (text) => text.replaceAll("1000", "2000")],
])("an entry that %s is rebuilt", async (_, damage) => {
  const { run, entries } = setUp();
  await run();
  const [entry] = entries();
  const whole = readFileSync(entry, "utf8");
  writeFileSync(entry, damage(whole));
  expect(await run()).toEqual(["invalid spec.size"]);
  expect(readFileSync(entry, "utf8")).toBe(whole);
});

test("an entry under another's name is not used", async () => {
  const { folder, run, entries } = setUp();
  await run();
  const [first] = entries();
  writeFileSync(join(folder, "crd.json"), kilns({ type: "string" }));
  await run();
  copyFileSync(
    first,
    entries().find((entry) => entry !== first),
  );
  expect(await run()).toEqual(["type spec.size"]);
});

test("a cache that cannot be written changes nothing", async () => {
  const { folder, run } = setUp();
  expect(await run(join(folder, "a.json"))).toEqual(["invalid spec.size"]);
});
