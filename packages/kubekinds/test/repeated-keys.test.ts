import { toYaml } from "@kubekinds/yaml";
import { expect, test } from "vitest";
import { checkText } from "../src/text.js";
import { issuesOf, resource, sizedCrd } from "./custom-kinds.js";
import { configMap, runCli, validateJson } from "./run-cli.js";

const SAME = configMap("a", "data: {b: c, b: 'c'}\n");
const DIFFERENT = configMap("a", "data: {b: c, b: d}\n");
const ANNOTATED = configMap("a, annotations: {b: c, b: c}");
const RESOURCE = { "kustomization.yaml": "resources: [a.yaml]" };
const LENIENT = ["--repeated-keys", "warning"];

test.each([
  ["the same value", SAME, {}, [], "warning"],
  [
    "the same value in JSON",
    '{"apiVersion":"v1","kind":"Secret","kind":"Secret","metadata":{"name":"a"}}',
    {},
    [],
    "warning",
  ],
  ["the same value, with warnings as errors", SAME, {}, ["--warnings-as-errors"], "error"],
  ["another value", DIFFERENT, {}, [], "error"],
  ["another value, where that is allowed", DIFFERENT, {}, LENIENT, "warning"],
  ["a resource of kustomize", SAME, RESOURCE, LENIENT, "error"],
  ["a patch of kustomize", SAME, { "kustomization.yaml": "patches: [{path: a.yaml}]" }, [], "error"],
  ["an annotation under kustomize", ANNOTATED, RESOURCE, [], "warning"],
])("%s", async (_, text, others, flags, severity) => {
  const { status, resources } = await validateJson([...flags, "a.yaml"], { "a.yaml": text, ...others });
  expect(resources).toMatchObject([{ issues: [{ code: "duplicate", severity }] }]);
  expect(status).toBe(severity === "error" ? 1 : 0);
});

test("checkText agrees", async () => {
  expect(await checkText(SAME)).toMatchObject([
    { status: "valid", issues: [{ field: "data.b", severity: "warning" }] },
  ]);
  expect(await checkText(DIFFERENT)).toMatchObject([{ issues: [{ code: "duplicate", severity: "error" }] }]);
});

test("a warning does not make an object of an unknown kind valid", async () => {
  const text = "apiVersion: a.example/v1\nkind: A\nkind: A\nmetadata: {name: a}\n";
  const { resources } = await validateJson(["--ignore-unknown-kinds", "a.yaml"], { "a.yaml": text });
  expect(resources).toMatchObject([{ status: "skipped" }]);
});

test.each([
  ["convert", "b.yaml"],
  ["validate", "--context", "b.yaml", "a.yaml"],
  ["validate", "--previous", "b.yaml", "a.yaml"],
])("%s %s stops only where a value would be lost", async (...args) => {
  const run = (text) => runCli(args, { "a.yaml": configMap("a"), "b.yaml": text });
  expect((await run(SAME)).status).toBe(0);
  expect(await run(DIFFERENT)).toMatchObject({ status: 2, stderr: expect.stringContaining("b.yaml:4:14") });
});

test("a CRD and the options may repeat a value", async () => {
  const files = {
    "kubekinds.yaml": "namespace: a\nnamespace: a\n",
    "crd.yaml": toYaml(sizedCrd("pottery.example", "Kiln")).replace(/^kind: .*\n/m, "$&$&"),
    "a.json": resource("pottery.example/v1", "Kiln", { size: "" }),
  };
  expect(issuesOf(await validateJson(["--crd", "crd.yaml", "a.json"], files))).toEqual(["type spec.size"]);
});
