import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import {
  BAD_CONTAINER,
  compile,
  emptyProject,
  faultsByCommand,
  faultsOfARollout,
  interfacesByCommand,
} from "../test/consumer.js";
import { expectHookToWork } from "../test/pre-commit.js";
import { commitWorkspace, ROOT, readManifest, run, scratchFolder } from "./workspace.js";

const scratch = scratchFolder();
const copy = join(scratch, "workspace");

beforeAll(() => commitWorkspace(copy));
afterAll(() => rmSync(scratch, { recursive: true }));

test("an install from git gives the command and the classes", async () => {
  const project = emptyProject(scratch, "from-git");
  await run(project, ["npm", "install", `git+file://${copy}`]);
  expect(await faultsByCommand(project)).toEqual(["metadata.name"]);
  expect(await interfacesByCommand(project)).toContain("export interface IKiln {");
  expect(await faultsOfARollout(project, `${readManifest(ROOT).name}/argo-rollouts`)).toEqual(BAD_CONTAINER);
  const exporting = readFileSync(join(ROOT, "test/types/instances.ts"), "utf8");
  writeFileSync(join(project, "instances.ts"), exporting.replace("@kubekinds", readManifest(ROOT).name));
  expect(await compile(project, "--declaration", "instances.ts")).toBe("");
});

// pre-commit installs globally, for which npm leaves out devDependencies. That is why `prepare` can fetch tsx itself.
test("pre-commit installs the hook from git", async () => {
  const rev = (await run(copy, ["git", "rev-parse", "HEAD"])).trim();
  await expectHookToWork(emptyProject(scratch, "hook"), { repo: copy, rev, hooks: [{ id: "kubekinds" }] });
});
