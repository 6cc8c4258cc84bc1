// The pre-commit hook's command, on whatever a commit may change. `pnpm test:release` runs it under pre-commit itself.
import { readFileSync } from "node:fs";
import { loadYaml } from "@kubekinds/yaml";
import { expect, test } from "vitest";
import { configMap, runCli } from "../../../test/run-cli.js";

const [[hook]] = loadYaml(readFileSync(new URL("../../../../../.pre-commit-hooks.yaml", import.meta.url), "utf8"));
const REPOSITORY = {
  "kubekinds.yaml": "exclude: [vendor]\nignore: [{code: type}]\n",
  ".github/workflows/ci.yaml": "on: push\njobs: {}\n",
  "playbook.yml": "- hosts: all\n  vars: {password: !vault x}\n",
  "broken.yaml": "a: [",
  "empty.yaml": "",
  "latin.yaml": Buffer.from("greeting: café", "latin1"),
  "chart/Chart.yaml": "apiVersion: v2\nname: a\n",
  "chart/values.yaml": "kind: Deployment\n",
  "chart/templates/a.yaml": configMap("{{ .Release.Name }}"),
  "roles/a.yaml": `{% if a %}\n${configMap("a")}{% endif %}\n`,
  "app/kustomization.yaml": "patches: [{path: more.yaml}]\n",
  "app/more.yaml": "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\nspec: {replicas: 2}\n",
  "app/widget.yaml": "apiVersion: example.test/v1\nkind: Widget\nmetadata: {name: a}\n",
  "app/[a].yaml": configMap("a"),
  "vendor/a.yaml": configMap("_"),
};
const runHook = (file, files) => runCli([...hook.entry.split(" ").slice(1), ...hook.args, file], files);

test.each(Object.keys(REPOSITORY))("passes %s", async (file) => {
  expect(await runHook(file, REPOSITORY)).toMatchObject({ status: 0, stdout: expect.not.stringContaining("warning") });
});

test.each([configMap("_"), configMap("a", "data: ["), "apiVersion: v1\nkind: Deployment\nmetadata: {name: a}"])(
  "stops %j",
  async (text) => {
    expect((await runHook("a.yaml", { "a.yaml": text })).status).toBe(1);
  },
);
