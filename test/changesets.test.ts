import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { afterAll, expect, test } from "vitest";
import { publishedPackages, readManifest } from "../tools/release/src/workspace.js";
import { ROOT, scratchFolder } from "./support/paths.js";
import { node } from "./support/programs.js";

const packages = publishedPackages();
const names = packages.map(({ manifest }) => manifest.name);

/** A copy of the manifests, after `changeset version`. */
const copy = scratchFolder(afterAll);
const inCopy = (folder) => join(copy, relative(ROOT, folder));
for (const { folder } of packages) cpSync(join(folder, "package.json"), join(inCopy(folder), "package.json"));
for (const path of [".changeset", "package.json", "pnpm-workspace.yaml"])
  cpSync(join(ROOT, path), join(copy, path), { recursive: true });
symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
const versioning = node([join(ROOT, "node_modules/@changesets/cli/bin.js"), "version"], copy);

test("all packages have one version, before a release and after it", () => {
  expect(versioning).toMatchObject({ status: 0 });
  expect(new Set(packages.map(({ manifest }) => manifest.version)).size).toBe(1);
  expect(new Set(packages.map(({ folder }) => readManifest(inCopy(folder)).version)).size).toBe(1);
});

test("each package depends on exactly that version of the others", () => {
  const ranges = packages.flatMap(({ manifest }) => Object.entries(manifest.dependencies ?? {}));
  const loose = ranges.filter(([name, range]) => names.includes(name) && range !== "workspace:*");
  expect(loose).toEqual([]);
});

test.each(["kubekinds", "client-node"])("the warning about NetworkPolicies leads the notes of %s 2.0.0", (name) => {
  const isPending = packages[0].manifest.version === "1.0.0";
  const changelog = readFileSync(join(isPending ? copy : ROOT, "packages", name, "CHANGELOG.md"), "utf8");
  expect(changelog).toMatch(/^## 2\.0\.0\s+### Major Changes\s+- (\w+: )?\*\*If you patched a NetworkPolicy/m);
});
