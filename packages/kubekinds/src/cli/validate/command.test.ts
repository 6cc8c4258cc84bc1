import { describe, expect, test } from "vitest";
import { configMap, runCli, validateJson } from "../../../test/run-cli.js";

const WIDGET = "apiVersion: example.test/v1\nkind: Widget\nmetadata: {name: w}\nspec: {size: big}\n";
const widgetCrd = (type) => `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.test}
spec:
  group: example.test
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: ${type}}}}}}
`;
const TEMPLATE = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}\n";

const statuses = ({ resources }) => resources.map(({ file, status }) => `${file} ${status}`);

test("an issue has its place, its object, its field and a frame", async () => {
  const files = { "a.yaml": `# first\n${configMap("a")}---\n${configMap("b", "data:\n  enabled: no\n")}` };
  const { status, stdout } = await runCli(["validate", "a.yaml"], files);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^a\.yaml:10:12 error ConfigMap b\n {2}data\.enabled: .*quotes.*unquoted no as false/);
  expect(stdout).toContain("   9 | data:\n  10 |   enabled: no\n     |            ^^\n");
  expect(stdout).toMatch(/1 valid, 1 invalid in 1 file\n$/);
});

test("a broken document or file hides no other", async () => {
  const result = await validateJson(["a.yaml", "missing.yaml", "latin.yaml", "b.json"], {
    "a.yaml": `${configMap("a", "data: [\n")}---\n${configMap("B_")}---\n${configMap("c")}`,
    "latin.yaml": Buffer.from(configMap("d", "data: {a: café}"), "latin1"),
    "b.json": '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"e"}}',
  });
  expect(result.resources.map(({ status, issues, reason }) => issues[0]?.code ?? reason ?? status)).toEqual([
    "syntax",
    "invalid",
    "valid",
    "cannot read missing.yaml: no such file or directory",
    expect.stringContaining("UTF-8"),
    "valid",
  ]);
  expect(result.summary).toEqual({ files: 4, valid: 2, invalid: 2, skipped: 0, error: 2, warnings: 0 });
  expect(result.status).toBe(2);
});

test("each item of a List is a resource, with its own repeated keys", async () => {
  const item = (name, rest) => `- apiVersion: v1\n  kind: ConfigMap\n  metadata: {name: ${name}}\n${rest}`;
  const list = `apiVersion: v1\nkind: List\nitems:\n${item("a", "")}${item("b", "  data: {x: a, x: b}\n  dta: {}\n")}`;
  const { resources } = await validateJson(["list.yaml"], { "list.yaml": list });
  expect(resources).toMatchObject([
    { name: "a", line: 4, status: "valid" },
    {
      name: "b",
      line: 7,
      issues: [
        { code: "duplicate", field: "data.x", line: 10, column: 16 },
        { code: "unknown-field", field: "dta", line: 11, column: 3 },
      ],
    },
  ]);
});

describe("in a folder", () => {
  const files = {
    "chart/Chart.yaml": "apiVersion: v2\nname: web\n",
    "chart/values.yaml": "kind: Deployment\n",
    "chart/templates/quoted.yaml": configMap('"{{ .Values.name }}"'),
    "kustomization.yaml": "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n",
    "loose.yaml": TEMPLATE,
    "node_modules/x/a.yaml": configMap("_"),
    ".deploy/a.YML": configMap("a"),
    "empty.yaml": "# nothing\n",
    "tsconfig.json": "{ // a comment: [\n}",
    "notes.txt": "[",
  };

  test("what is no manifest is skipped, and a template is named", async () => {
    const { status, stdout } = await runCli(["validate", "."], files);
    expect(stdout.match(/^\S+(?=:1 skipped: an unrendered Helm template)/gm)).toEqual([
      "chart/templates/quoted.yaml",
      "loose.yaml",
    ]);
    expect(stdout).toContain("1 valid, 0 invalid, 7 skipped in 8 files");
    expect(status).toBe(0);
  });

  test("the same files are errors when they are named", async () => {
    const result = await validateJson(["chart/values.yaml", "loose.yaml", "chart/templates/quoted.yaml"], files);
    expect(result.resources.map(({ status }) => status)).toEqual(["invalid", "invalid", "invalid"]);
    for (const { issues } of result.resources.slice(1)) expect(issues[0].message).toContain("Helm template");
  });

  test("a manifest that lacks its kind is not skipped, nor a stray document beside a manifest", async () => {
    const broken = { "a.yaml": "apiVersion: v1\nmetadata: {name: a}\n", "b.yaml": `x: 1\n---\n${configMap("b")}` };
    expect(statuses(await validateJson(["."], broken))).toEqual(["a.yaml invalid", "b.yaml invalid", "b.yaml valid"]);
  });

  test("globs are expanded, and a file is read once", async () => {
    const some = { "x/a.yaml": configMap("a"), "x/y/b.yaml": configMap("b"), "c.yaml": configMap("c") };
    expect(statuses(await validateJson(["x/**/*.yaml", "x"], some))).toEqual(["x/a.yaml valid", "x/y/b.yaml valid"]);
  });

  test.each([["chart"], ["empty.yaml"], ["none/*.yaml"]])("finding nothing in %s is an error", async (path) => {
    expect((await runCli(["validate", path], files)).status).toBe(2);
  });
});

test.each([
  [WIDGET, [], 1, "invalid"],
  [WIDGET, ["--ignore-unknown-kinds"], 0, "skipped"],
  [WIDGET, ["--skip", "Secret,widget"], 0, "skipped"],
  [WIDGET, ["--skip", "example.test/v1/Widget"], 0, "skipped"],
  [WIDGET, ["--skip", "example.test/v2/Widget"], 1, "invalid"],
  [configMap("a", "x: 1"), ["--unknown-fields", "ignore", "--warnings-as-errors"], 0, "valid"],
  [configMap("a", "x: 1"), ["--unknown-fields", "warning"], 0, "valid"],
  [configMap("a", "x: 1"), ["--unknown-fields", "warning", "--warnings-as-errors"], 1, "invalid"],
])("options, case %#", async (text, options, status, verdict) => {
  const result = await validateJson([...options, "a.yaml"], { "a.yaml": text });
  expect([result.status, result.resources[0].status]).toEqual([status, verdict]);
});

test("--kubernetes-version refuses a later field", async () => {
  const pod =
    "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {hostnameOverride: b, containers: [{name: a, image: a}]}}";
  const run = (version) => validateJson(["--kubernetes-version", version, "a.yaml"], { "a.yaml": pod });
  expect((await run("1.31")).resources[0].issues).toMatchObject([
    { code: "unavailable", field: "spec.hostnameOverride" },
  ]);
  expect((await run("v1.34.3")).status).toBe(0);
});

describe("CRDs", () => {
  test("one later in the input is used", async () => {
    const { resources } = await validateJson(["."], { "a.yaml": WIDGET, "z.yaml": widgetCrd("integer") });
    expect(resources).toMatchObject([{ issues: [{ code: "type", field: "spec.size" }] }, { status: "valid" }]);
  });

  test("--crd wins over the input, and is not itself reported", async () => {
    const files = { "in/a.yaml": `${WIDGET}---\n${widgetCrd("integer")}`, "crds/w.yaml": widgetCrd("string") };
    expect(statuses(await validateJson(["--crd", "crds", "in"], files))).toEqual([
      "in/a.yaml valid",
      "in/a.yaml valid",
    ]);
  });

  test("a malformed one is named, and in the input hides no other result", async () => {
    const files = { "a.yaml": `${WIDGET}---\n${configMap("a")}`, "w.yaml": widgetCrd("[7]") };
    const given = await runCli(["validate", "--crd", "w.yaml", "a.yaml"], files);
    expect([given.status, given.stderr]).toEqual([2, expect.stringMatching(/^kubekinds: w\.yaml:1.*size\.type .*\n$/)]);
    expect(statuses(await validateJson(["."], files))).toEqual(["a.yaml invalid", "a.yaml valid", "w.yaml invalid"]);
  });
});

test.each([
  [["valdate"], 'did you mean "validate"'],
  [["validate", "--outptu", "json"], 'did you mean "--output"'],
  [["validate", "--output", "xml"], "pretty, json"],
  [["validate", "--skip"], "argument missing"],
  [["validate", "--kubernetes-version", "1.12"], "1.31"],
  [["validate", "--crd", "a.yaml", "a.yaml"], "holds no CustomResourceDefinition"],
])("%j is a usage error", async (args, message) => {
  const { status, stdout, stderr } = await runCli(args, { "a.yaml": configMap("a") });
  expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect(stderr).not.toContain("    at ");
});
