import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { run } from "../src/workspace.js";

/** Makes the project a repository. Returns a function that stages files, and runs the hook as a commit would. */
async function hookedProject(project, repo, settings) {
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
    return run(project, [program, "run"], { ...settings, PRE_COMMIT_HOME: `${project}-environments` });
  };
}

export async function expectHookToWork(project, repo, settings = {}) {
  const commit = await hookedProject(project, repo, settings);
  const configMap = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;
  const widget = "apiVersion: example.test/v1\nkind: Widget\nmetadata: {name: a}\n";
  expect(await commit({ "values.yaml": "replicas: 2\n" })).toMatch(/kubekinds\.+Passed/);
  expect(await commit({ "a b.yaml": configMap("a"), "widget.yml": widget })).toMatch(/kubekinds\.+Passed/);
  await expect(commit({ "a b.yaml": configMap("A") })).rejects.toThrow("a b.yaml:3:18 error ConfigMap A");
}
