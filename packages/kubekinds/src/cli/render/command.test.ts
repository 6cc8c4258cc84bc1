import { loadYaml, toYaml } from "@kubekinds/yaml";
import { expect, test } from "vitest";
import { runBin } from "../../../test/run-bin.js";
import { configMap, runCli } from "../../../test/run-cli.js";
import { TRICKY } from "../../../test/tricky-set.js";

const names = (text) => loadYaml(text).map(({ metadata }) => metadata.name);

test("convert and then render gives the objects back, and says nothing else", async () => {
  const text = toYaml(TRICKY);
  const { stdout: app } = await runCli(["convert", "a.yaml"], { "a.yaml": text });
  const { stdout, ...rest } = await runBin(["render", "app.ts"], { "app.ts": app });
  expect(rest).toEqual({ status: 0, stderr: "" });
  expect(stdout).toBe(text);
});

test("prints what would be applied, valid or not, and reports to standard error", async () => {
  const files = {
    "a.yaml": `${configMap("A")}---\napiVersion: v1\nkind: List\nitems: [{apiVersion: v1, kind: Secret, metadata: {name: b}}]`,
    "broken.yaml": configMap("c", "data: ["),
    "local.yaml": configMap("d, annotations: {config.kubernetes.io/local-config: 'true'}"),
    "patches/kustomization.yaml": "patches: [{path: e.yaml}]",
    "patches/e.yaml": configMap("e"),
    "skaffold.yaml": "apiVersion: skaffold/v4\nkind: Config\nmetadata: {name: f}",
    "values.yaml": "name: g",
    "widget.yaml": "apiVersion: example.test/v1\nkind: Widget\nmetadata: {name: h}",
  };
  const flags = ["--no-render", "--skip", "Secret", "--ignore-unknown-groups", "-o", "json"];
  const { status, stdout, stderr } = await runCli(["render", ".", ...flags], files);
  expect([status, names(stdout), JSON.parse(stderr).summary.invalid]).toEqual([1, ["A", "b", "h"], 2]);
});

test("a Namespace or a CRD moves up to what needs it, and nothing else moves", async () => {
  const object = (kind, name, namespace) => ({ apiVersion: "v1", kind, metadata: { name, namespace } });
  const spec = { group: "example.test", names: { kind: "Widget" } };
  const objects = [
    object("ConfigMap", "a", "other"),
    { ...object("Widget", "b", "shop"), apiVersion: "example.test/v1" },
    object("ConfigMap", "c"),
    { ...object("CustomResourceDefinition", "crd"), apiVersion: "apiextensions.k8s.io/v1", spec },
    ...["unused", "given", "shop"].map((name) => object("Namespace", name)),
  ];
  const { stdout } = await runCli(["render", "a.yaml", "-n", "given"], { "a.yaml": toYaml(objects) });
  expect(names(stdout)).toEqual(["a", "shop", "crd", "b", "given", "c", "unused"]);
});

test("fills in the variables that have values, and never prints a stand-in", async () => {
  const variable = (name) => `\${${name}}`;
  const sops = { data: { a: "ENC[AES256_GCM,data:YQ==,type:str]" }, sops: { version: "3" } };
  const files = {
    "a.yaml": configMap("a", `data: {a: "${variable("A")}", b: "x-${variable("B")}"}`),
    "b.yaml": toYaml({ apiVersion: "v1", kind: "Secret", metadata: { name: "b" }, ...sops }),
  };
  const { status, stdout, stderr } = await runCli(["render", ".", "--set", "A=one"], files);
  expect(loadYaml(stdout)).toMatchObject([{ data: { a: "one", b: `x-${variable("B")}` } }, sops]);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/ConfigMap a keeps a variable.*\n.*Secret b .* SOPS/)]);
});

test("an object that YAML cannot hold is left out, and that fails the run", async () => {
  const text = JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" }, data: { a: "\ud800" } });
  const { status, stdout, stderr } = await runCli(["render", "."], { "a.json": text, "b.yaml": configMap("b") });
  expect([status, names(stdout), stderr]).toEqual([1, ["b"], expect.stringContaining("ConfigMap a is left out")]);
});

test("builds what a module's objects deploy only with --render", async () => {
  const application = {
    apiVersion: "argoproj.io/v1alpha1",
    kind: "ApplicationSet",
    metadata: { name: "a" },
    spec: { generators: [{ pullRequest: {} }] },
  };
  const files = { "app.ts": `export default ${JSON.stringify(application)};` };
  const args = ["render", "app.ts", "--ignore-unknown-kinds"];
  const stdout = toYaml(application);
  expect(await runBin(args, files)).toEqual({ status: 0, stdout, stderr: "" });
  const stderr = expect.stringMatching(/^app.ts:1:16 error .*pullRequest/s);
  expect(await runBin([...args, "--render"], files)).toEqual({ status: 1, stdout, stderr });
});

test.each([
  ["a document with no kind", "foo: bar", "a.yaml:1: a document is left out"],
  ["one with no apiVersion", "{kind: Pod, metadata: {name: a}}", "Pod a is left out"],
  ["a list", "[1]", "a.yaml:1: a document is left out"],
  ["a wholly encrypted object", "{apiVersion: 'ENC[a]', kind: 'ENC[b]', sops: {}}", "a.yaml is left out"],
])("%s is left out, and that fails the run", async (_title, text, note) => {
  const files = { "a.yaml": text, "b.yaml": configMap("b") };
  const { status, stdout, stderr } = await runCli(["render", "a.yaml", "b.yaml"], files);
  expect([status, names(stdout), stderr]).toEqual([1, ["b"], expect.stringContaining(note)]);
});

test("says what exclude leaves out", async () => {
  const files = { "kubekinds.yaml": "format: 1\nexclude: [vendor]", "a.yaml": configMap("a") };
  expect(await runCli(["render", "."], files)).toMatchObject({ status: 0, stderr: "" });
  const { status, stdout, stderr } = await runCli(["render", "."], { ...files, "vendor/b.yaml": configMap("b") });
  expect([status, names(stdout), stderr]).toEqual([0, ["a"], expect.stringContaining("1 file (vendor/b.yaml)")]);
});

const BASE = { "base/kustomization.yaml": "resources: [a.yaml]", "base/a.yaml": configMap("a") };

test.each([
  ["a file that is not there", "resources: [../base, absent.yaml]", true],
  ["a remote base", "resources: [../base, https://example.test/a.yaml]", false],
])("the files of a root with %s are not printed as they stand", async (_title, kustomization, isBroken) => {
  const files = { ...BASE, "prod/kustomization.yaml": kustomization, "b.yaml": configMap("b") };
  const { status, stdout, stderr } = await runCli(["render", "."], files);
  const [printed, note] = isBroken ? [[], "a root is broken"] : [["b"], "base/a.yaml is left out, because prod was"];
  expect([status, names(stdout), stderr]).toEqual([1, printed, expect.stringContaining(note)]);
});

test("a root whose issue is ignored is still missing", async () => {
  const files = {
    "kubekinds.yaml": "format: 1\nignore: [{code: unchecked, kind: Kustomization, reason: It is remote}]",
    "prod/kustomization.yaml": "resources: [https://example.test/a.yaml]",
  };
  const stderr = expect.stringContaining("prod was not built");
  expect(await runCli(["render", "."], files)).toEqual({ status: 1, stdout: "", stderr });
});

test("says that a patch which is named is left out", async () => {
  const files = { "kustomization.yaml": "patches: [{path: a.yaml}]", "a.yaml": configMap("a") };
  const stderr = expect.stringContaining("ConfigMap a is left out, because it is a patch");
  expect(await runCli(["render", "a.yaml"], files)).toEqual({ status: 0, stdout: "", stderr });
});
