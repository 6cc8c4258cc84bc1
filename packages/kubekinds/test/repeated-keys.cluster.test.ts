// A key with the same value twice is an error exactly where the program that reads it refuses it.
import { spawnSync } from "node:child_process";
import { findProgram, startCluster } from "@kubekinds/conformance";
import { afterAll, expect, test } from "vitest";
import { configMap, folderWith, validateJson } from "./run-cli.js";

const cluster = await startCluster();
afterAll(() => cluster.stop());

function accepts(program, args, files) {
  const cwd = folderWith(files);
  return (
    spawnSync(findProgram(program), args, { cwd, env: { HOME: cwd, KUBECONFIG: cluster.kubeconfig } }).status === 0
  );
}

test.each([
  configMap("a", "data: {b: c, b: c}"),
  configMap("a", "kind: ConfigMap"),
  configMap("a", "metadata: {name: a}"),
  configMap("a, labels: {b: c, b: c}"),
  configMap("a, annotations: {b: c, b: c}"),
  configMap("a, annotations: {b: c}, annotations: {b: c}"),
  '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"data":{"b":"c","b":"c"}}',
])("%j", async (text) => {
  const alone = { "a.yaml": text };
  const chart = { "Chart.yaml": "{apiVersion: v2, name: a, version: 1.0.0}", "templates/a.yaml": text };
  const root = { ...alone, "kustomization.yaml": "resources: [a.yaml]" };
  const passes = async (files) => (await validateJson(["a.yaml"], files)).status === 0;
  for (const verb of [["create"], ["apply"], ["apply", "--server-side"]])
    expect(accepts("kubectl", [...verb, "--dry-run=server", "-f", "a.yaml"], alone)).toBe(await passes(alone));
  expect(accepts("helm", ["install", "--dry-run=server", "a", "."], chart)).toBe(await passes(alone));
  expect(accepts("kustomize", ["build", "."], root)).toBe(await passes(root));
});
