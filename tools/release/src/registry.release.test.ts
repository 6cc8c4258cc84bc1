import { cpSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cdk8sProject, synth } from "../test/cdk8s.js";
import { BAD_CONTAINER, compile, emptyProject, faultsOfARollout, installed } from "../test/consumer.js";
import { expectHookToWork } from "../test/pre-commit.js";
import { type Registry, startRegistry } from "../test/registry.js";
import { commitWorkspace, PNPM, ROOT, readManifest, run, scratchFolder } from "./workspace.js";

const WORKFLOW = { GITHUB_SERVER_URL: "https://git.example", GITHUB_REPOSITORY: "owner/name" };
const scratch = scratchFolder();
const copy = join(scratch, "workspace");

let registry: Registry;
const versionOf = (name) => readManifest(join(copy, "packages", name)).version;
const install = (project, manager, ...names) =>
  run(project, [...(manager === "npm" ? ["npm"] : PNPM), "add", ...names], registry.settings);

beforeAll(async () => {
  await commitWorkspace(copy);
  registry = await startRegistry(emptyProject(scratch, "registry"));
  await run(copy, [...PNPM, "install", "--frozen-lockfile"]);
  await run(copy, [...PNPM, "run", "release:version"]);
  // A second version, whose changeset names only two packages.
  writeFileSync(
    join(copy, ".changeset/rehearsal.md"),
    '---\n"@kubekinds/runtime": minor\n"@kubekinds/apps-v1": minor\n---\n\nRehearsal.\n',
  );
  await run(copy, [...PNPM, "run", "release:version"]);
  await run(copy, [...PNPM, "run", "release:publish", "--no-git-tag"], { ...registry.settings, ...WORKFLOW });
});
afterAll(() => {
  registry?.stop();
  rmSync(scratch, { recursive: true });
});

test("pre-commit installs the hook from the registry", async () => {
  const entry = "kubekinds validate --only-manifests --ignore-unknown-groups";
  const hook = { id: "kubekinds", name: "kubekinds", entry, language: "node", types: ["yaml"] };
  const repo = {
    repo: "local",
    hooks: [{ ...hook, additional_dependencies: [`kubekinds@${versionOf("kubekinds")}`] }],
  };
  await expectHookToWork(emptyProject(scratch, "hook"), repo, registry.settings);
});

test("cdk8s installs the plugin by its name and version", async () => {
  const project = emptyProject(scratch, "cdk8s");
  await cdk8sProject(project);
  const app = `const { ApiObject, App, Chart } = require("cdk8s");
    const app = new App();
    new ApiObject(new Chart(app, "shop"), "settings", { apiVersion: "v1", kind: "ConfigMap", dta: { a: "b" } });
    app.synth();`;
  writeFileSync(join(project, "main.js"), app);
  const plugin = { package: "@kubekinds/cdk8s", class: "KubekindsValidation", version: versionOf("cdk8s") };
  writeFileSync(join(project, "cdk8s.yaml"), JSON.stringify({ app: "node main.js", validations: [plugin] }));
  expect(await synth(project, [], registry.settings)).toEqual({
    status: 2,
    violations: ["error: unknown-field | shop/settings | dist/shop.k8s.yaml | dta"],
  });
});

test("releases all packages together, each for exactly that version of the others", async () => {
  const view = ["npm", "view", "@kubekinds/batch-v1", "--json"];
  const { version, dependencies } = JSON.parse(await run(scratch, view, registry.settings));
  expect(new Set([version, ...Object.values(dependencies)])).toEqual(new Set([versionOf("apps-v1")]));
});

test("names the repository that the workflow ran in, as provenance demands", async () => {
  const view = ["npm", "view", "@kubekinds/codegen", "repository", "--json"];
  expect(JSON.parse(await run(scratch, view, registry.settings))).toEqual({
    type: "git",
    url: "git+https://git.example/owner/name.git",
    directory: "tools/codegen",
  });
});

test.each(["npm", "pnpm"])("%s installs one group with only what it refers to", async (manager) => {
  const project = emptyProject(scratch, `one-group-${manager}`);
  await install(project, manager, "@kubekinds/argo-rollouts");
  expect(await installed(project, manager)).toEqual([
    "apimachinery",
    "argo-rollouts",
    "batch-v1",
    "core-v1",
    "runtime",
  ]);
  expect(await faultsOfARollout(project, "@kubekinds/argo-rollouts")).toEqual(BAD_CONTAINER);
});

test.each(["npm", "pnpm"])("%s installs a mix of groups with one copy of each package", async (manager) => {
  const project = emptyProject(scratch, `mix-${manager}`);
  await install(
    project,
    manager,
    "@kubekinds/apps-v1",
    "@kubekinds/openshift-apps",
    "@kubekinds/networking-v1",
    "@kubekinds/argo-rollouts",
  );
  const names = await installed(project, manager);
  expect(names).toEqual(expect.arrayContaining(["runtime", "core-v1"]));
  expect(names).toEqual([...new Set(names)]);
});

/** pnpm lets a project reach only the packages that it names, so the compiler cannot find a type by luck. */
async function typesProject(name, dependencies) {
  const project = emptyProject(scratch, name);
  await install(project, "pnpm", ...dependencies);
  cpSync(join(ROOT, "test/types"), project, { recursive: true });
  return project;
}

test("under pnpm, an exported instance compiles with its own group alone", async () => {
  const project = await typesProject("types-of-one-group", ["@kubekinds/apps-v1"]);
  expect(await compile(project, "--declaration", "instances.ts")).toBe("");
});

test("under pnpm, the types of classes, Zod schemas and generated code do what test/types says", async () => {
  const names = ["apimachinery", "apps-v1", "argo-rollouts", "core-v1", "crd-runtime", "openshift-apps", "runtime"];
  const project = await typesProject("types", [
    ...names.map((name) => `@kubekinds/${name}`),
    "kubekinds",
    "zod@4",
    "@standard-schema/spec@1.1.0",
  ]);
  await run(project, ["npx", "--no", "kubekinds", "generate", "kiln-crd.yaml", "--target=zod", "--out=generated"]);
  expect(await compile(project, "--declaration", "classes.ts", "zod.ts", "generated.ts")).toBe("");

  // The editor's messages and completions are asked of the language service, by a test that runs where it lies.
  for (const tool of ["typescript", "vitest"]) {
    symlinkSync(realpathSync(join(ROOT, "node_modules", tool)), join(project, "node_modules", tool), "junction");
  }
  const vitest = [process.execPath, join(ROOT, "node_modules/vitest/vitest.mjs"), "run", "--reporter=json"];
  expect(JSON.parse(await run(project, [...vitest, "editor.test.ts"]))).toMatchObject({ success: true });
});
