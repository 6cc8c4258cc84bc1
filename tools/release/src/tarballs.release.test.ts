import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { publint } from "publint";
import { afterAll, beforeAll, expect, test } from "vitest";
import {
  BAD_CONTAINER,
  emptyProject,
  faultsByCommand,
  faultsOfARollout,
  interfacesByCommand,
} from "../test/consumer.js";
import { packInto, publishedPackages, ROOT, run, scratchFolder, tarballsIn } from "./workspace.js";

const scratch = scratchFolder();
const folder = join(scratch, "tarballs");
const manifests = publishedPackages().map(({ manifest }) => manifest);
const tarballOf = ({ name, version }) => join(folder, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`);

beforeAll(() => packInto(folder));
afterAll(() => rmSync(scratch, { recursive: true }));

test("the tarballs give the command and the classes", async () => {
  const project = emptyProject(scratch, "from-tarballs");
  await run(project, ["npm", "install", ...tarballsIn(folder)]);
  expect(readdirSync(join(project, "node_modules")).filter((name) => name.includes("typescript"))).toEqual([]);
  expect(await faultsByCommand(project)).toEqual(["metadata.name"]);
  expect(await interfacesByCommand(project)).toContain("export interface IKiln {");
  expect(await faultsOfARollout(project, "@kubekinds/argo-rollouts")).toEqual(BAD_CONTAINER);
});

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
  const report = await run(scratch, [attw, "--profile", "esm-only", "--no-definitely-typed", tarballOf(manifest)]);
  expect(report).toContain(manifest.name);
});
