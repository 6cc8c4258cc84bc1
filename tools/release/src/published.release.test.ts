import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { publint } from "publint";
import { afterAll, beforeAll, expect, test } from "vitest";
import { packAsPublished, publishedPackages, ROOT, run, scratchFolder, tarballName } from "./workspace.js";

const scratch = scratchFolder();
const folder = join(scratch, "tarballs");
const manifests = publishedPackages().map(({ manifest }) => manifest);
const tarballOf = (manifest) => join(folder, tarballName(manifest));

beforeAll(() => packAsPublished(folder));
afterAll(() => rmSync(scratch, { recursive: true }));

test.each(manifests)("$name passes publint", async (manifest) => {
  const tarball = new Uint8Array(readFileSync(tarballOf(manifest))).buffer;
  expect((await publint({ pack: { tarball }, level: "warning" })).messages).toEqual([]);
});

// attw takes seconds for a package. One generator lays out all the groups, so one of each layout speaks for the rest.
const layouts = new Map(manifests.map((manifest) => [JSON.stringify(manifest.exports), manifest]));
const isGroup = ({ exports }) => "./zod" in exports;
const checked = new Set([...layouts.values(), ...manifests.filter((manifest) => !isGroup(manifest))]);

test.concurrent.each([...checked])("$name passes attw", async (manifest) => {
  const attw = join(ROOT, "tools/release/node_modules/.bin/attw");
  // The packages are ES modules, which require() loads on every Node that they support.
  const options = ["--ignore-rules=cjs-resolves-to-esm", "--no-definitely-typed"];
  const report = await run(scratch, [attw, tarballOf(manifest), ...options]);
  expect(report).toContain(manifest.name);
});
