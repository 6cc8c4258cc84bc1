import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { blocksOf } from "../../../../test/support/markdown.js";
import {
  BAD_CONTAINER,
  emptyProject,
  faultsByCommand,
  faultsOfARollout,
  installed,
  interfacesByCommand,
} from "../../test/consumer.js";
import { startRegistryWithoutUs } from "../../test/registry.js";
import { PNPM, packInto, publishedPackages, ROOT, readManifest, run, scratchFolder } from "../workspace.js";

const scratch = scratchFolder();
const [SOME, EVERYTHING] = blocksOf("README.md")
  .map(({ code }) => code)
  .filter((code) => code.includes("path/to/kubekinds/tarballs"));
const ROLLOUTS = ["apimachinery", "apps-v1", "argo-rollouts", "batch-v1", "core-v1", "runtime"];

const registry = await startRegistryWithoutUs();
const PATH = join(scratch, "bin") + delimiter + process.env.PATH;
const sh = (project, script) => run(project, ["sh", "-ec", script], { ...registry.settings, PATH });

beforeAll(async () => {
  await packInto(join(scratch, "tarballs"));
  mkdirSync(join(scratch, "bin"));
  const pnpm = await run(ROOT, [...PNPM, "exec", "sh", "-c", "command -v pnpm"]);
  writeFileSync(join(scratch, "bin/pnpm"), `#!/bin/sh\nexec '${pnpm.trim()}' "$@"\n`, { mode: 0o755 });
});
afterEach(() => expect(registry.asked.splice(0)).toEqual([]));
afterAll(() => {
  registry.stop();
  rmSync(scratch, { recursive: true });
});

describe.each([
  ["npm", "npm ci"],
  ["pnpm", "pnpm install --frozen-lockfile"],
])("%s", (manager, reinstall) => {
  const asInReadme = (script, parent) => script.replaceAll("path/to/kubekinds", parent).replace(/\bnpm\b/, manager);

  test("installs everything", async () => {
    const project = emptyProject(scratch, `everything-${manager}`);
    cpSync(join(ROOT, "examples/manifests"), join(project, "manifests"), { recursive: true });
    await sh(project, asInReadme(EVERYTHING, ".."));
    await sh(project, `rm -r node_modules; ${reinstall}`);
    expect(await installed(project, manager)).toHaveLength(publishedPackages().length - 1);
    expect(readdirSync(join(project, "node_modules")).filter((name) => name.includes("typescript"))).toEqual([]);
    expect(await faultsByCommand(project)).toEqual(["metadata.name"]);
    expect(await interfacesByCommand(project)).toContain("export interface IKiln {");
    expect(await faultsOfARollout(project, "@kubekinds/argo-rollouts")).toEqual(BAD_CONTAINER);
  });

  test("installs what is named, then more, and all that again from the lock file in another place", async () => {
    const project = emptyProject(scratch, `some-${manager}`);
    cpSync(join(scratch, "tarballs"), join(project, "from us/tarballs"), { recursive: true });
    await sh(project, asInReadme(SOME, "'from us'"));
    expect(await installed(project, manager)).toEqual(ROLLOUTS);
    expect(await faultsOfARollout(project, "@kubekinds/argo-rollouts")).toEqual(BAD_CONTAINER);

    const { dependencies } = readManifest(project);
    await sh(project, `node 'from us/tarballs/add.mjs' ${manager} kubekinds -D`);
    expect(readManifest(project).dependencies).toEqual(dependencies);
    expect(await faultsByCommand(project)).toEqual(["metadata.name"]);

    const moved = `${project}-moved`;
    renameSync(project, moved);
    await sh(moved, `rm -r node_modules; ${reinstall}`);
    const names = await installed(moved, manager);
    expect(names).toEqual([...new Set(names)]);
    expect(await faultsByCommand(moved)).toEqual(["metadata.name"]);
    expect(await faultsOfARollout(moved, "@kubekinds/argo-rollouts")).toEqual(BAD_CONTAINER);
  });

  test("asks the registry for nothing that a tarball lacks when it is named alone", async () => {
    const project = emptyProject(scratch, `alone-${manager}`);
    await sh(project, `${manager} add ../tarballs/kubekinds-apps-v1-*.tgz`);
    expect(await installed(project, manager)).toContain("apps-v1");
  });
});

test("the registry of these tests notices a request for one of our packages", async () => {
  await expect(sh(emptyProject(scratch, "by-name"), "npm add @kubekinds/apps-v1")).rejects.toThrow("404");
  expect(registry.asked.splice(0)).not.toEqual([]);
});

test.each([
  ["apps-v1", "Usage:"],
  ["npm", "Usage:"],
  ["npm apps", "There is no tarball of apps"],
  ["npm __proto__", "There is no tarball of __proto__"],
])("add.mjs refuses the arguments %s", async (args, message) => {
  const project = emptyProject(scratch, `refused ${args}`);
  await expect(sh(project, `node ../tarballs/add.mjs ${args}`)).rejects.toThrow(message);
});
