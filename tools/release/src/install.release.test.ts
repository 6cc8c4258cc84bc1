import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { emptyProject, faultsByCommand, faultsOfARollout } from "./consumer.js";
import { type Registry, startRegistry } from "./registry.js";
import {
  copyWorkspace,
  PNPM,
  publishedPackages,
  ROOT,
  readManifest,
  run,
  scratchFolder,
  tarballsIn,
} from "./workspace.js";

const BAD_CONTAINER = ["spec.template.spec.containers[1].name"];
const scratch = scratchFolder();
const copy = join(scratch, "workspace");

beforeAll(async () => {
  copyWorkspace(copy);
  await run(copy, ["git", "init", "--initial-branch=main"]);
  await run(copy, ["git", "add", "."]);
  await run(copy, ["git", "-c", "user.name=kubekinds", "-c", "user.email=", "commit", "--message=Rehearsal"]);
});
afterAll(() => rmSync(scratch, { recursive: true }));

describe("the tarballs", () => {
  const folder = join(scratch, "tarballs");
  beforeAll(() => run(ROOT, [...PNPM, "run", "tarballs", folder]));

  test("give the command and the classes", async () => {
    const project = emptyProject(scratch, "from-tarballs");
    await run(project, ["npm", "install", ...tarballsIn(folder)]);
    expect(await faultsByCommand(project)).toEqual(["metadata.name"]);
    expect(await faultsOfARollout(project, "@kubekinds/argo-rollouts")).toEqual(BAD_CONTAINER);
  });

  test.concurrent.each(publishedPackages().map(({ manifest }) => manifest))(
    "$name passes publint and attw",
    async ({ name, version }) => {
      const tarball = join(folder, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`);
      const tool = (program) => join(ROOT, "tools/release/node_modules/.bin", program);
      expect(await run(scratch, [tool("publint"), "--strict", tarball])).toContain("All good");
      // The packages are ES modules, which require() loads on every Node that they support.
      await run(scratch, [tool("attw"), "--profile", "esm-only", "--no-definitely-typed", tarball]);
    },
  );
});

test("an install from git gives the command and the classes", async () => {
  const project = emptyProject(scratch, "from-git");
  await run(project, ["npm", "install", `git+file://${copy}`]);
  expect(await faultsByCommand(project)).toEqual(["metadata.name"]);
  expect(await faultsOfARollout(project, `${readManifest(ROOT).name}/argo-rollouts`)).toEqual(BAD_CONTAINER);
});

/** A repository with these files staged, and a function that runs the hook on them as a commit would. */
async function hookedProject(name, repo, settings = {}) {
  const project = emptyProject(scratch, name);
  const program = join(process.env.KUBEKINDS_PRE_COMMIT_BIN ?? "", "pre-commit");
  await run(project, [program, "--version"]).catch(() => {
    throw new Error("Install pre-commit, and put it on the PATH or set KUBEKINDS_PRE_COMMIT_BIN to its folder");
  });
  await run(project, ["git", "init"]);
  // With any other version, pre-commit would download a Node of its own.
  const config = { default_language_version: { node: "system" }, repos: [repo] };
  writeFileSync(join(project, ".pre-commit-config.yaml"), JSON.stringify(config));
  return async (files) => {
    for (const [file, text] of Object.entries(files)) writeFileSync(join(project, file), text);
    await run(project, ["git", "add", "."]);
    return run(project, [program, "run"], { ...settings, PRE_COMMIT_HOME: join(scratch, `${name}-hooks`) });
  };
}

async function expectHookToWork(commit) {
  const configMap = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;
  const widget = "apiVersion: example.test/v1\nkind: Widget\nmetadata: {name: a}\n";
  expect(await commit({ "values.yaml": "replicas: 2\n" })).toMatch(/kubekinds\.+Passed/);
  expect(await commit({ "a b.yaml": configMap("a"), "widget.yml": widget })).toMatch(/kubekinds\.+Passed/);
  await expect(commit({ "a b.yaml": configMap("A") })).rejects.toThrow("a b.yaml:3:18 error ConfigMap A");
}

// pre-commit installs globally, for which npm leaves out devDependencies. That is why `prepare` can fetch tsx itself.
test("pre-commit installs the hook from git", async () => {
  const rev = (await run(copy, ["git", "rev-parse", "HEAD"])).trim();
  await expectHookToWork(await hookedProject("hook-from-git", { repo: copy, rev, hooks: [{ id: "kubekinds" }] }));
});

describe("a release to a registry", () => {
  let registry: Registry;
  const versionOf = (name) => readManifest(join(copy, "packages", name)).version;
  const installed = (project, manager) =>
    manager === "npm"
      ? run(project, ["npm", "query", "[name^=@kubekinds]"]).then((text) =>
          JSON.parse(text)
            .map(({ name }) => name.split("/")[1])
            .sort(),
        )
      : readdirSync(join(project, "node_modules/.pnpm"))
          .flatMap((name) => /^@kubekinds\+([^@]+)/.exec(name)?.[1] ?? [])
          .sort();
  const install = (project, manager, ...names) =>
    run(project, [...(manager === "npm" ? ["npm"] : PNPM), "add", ...names], registry.settings);

  beforeAll(async () => {
    registry = await startRegistry(emptyProject(scratch, "registry"));
    await run(copy, [...PNPM, "install", "--frozen-lockfile"]);
    const release = async () => {
      await run(copy, [...PNPM, "run", "release:version"]);
      await run(copy, [...PNPM, "run", "release:publish", "--no-git-tag"], registry.settings);
    };
    await release();
    // A second release of two packages, so that the groups on the registry were built against different versions.
    writeFileSync(
      join(copy, ".changeset/rehearsal.md"),
      '---\n"@kubekinds/runtime": minor\n"@kubekinds/apps-v1": minor\n---\n\nRehearsal.\n',
    );
    await release();
  });
  afterAll(() => registry?.stop());

  test("pre-commit installs the hook from the registry", async () => {
    const entry = "kubekinds validate --only-manifests --ignore-unknown-groups";
    const hook = { id: "kubekinds", name: "kubekinds", entry, language: "node", types: ["yaml"] };
    const repo = { repo: "local", hooks: [{ ...hook, additional_dependencies: ["kubekinds@1"] }] };
    await expectHookToWork(await hookedProject("hook-from-registry", repo, registry.settings));
  });

  test("versions packages independently", async () => {
    expect(versionOf("apps-v1")).not.toBe(versionOf("batch-v1"));
    expect((await run(scratch, ["npm", "view", "@kubekinds/apps-v1", "version"], registry.settings)).trim()).toBe(
      versionOf("apps-v1"),
    );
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
});
