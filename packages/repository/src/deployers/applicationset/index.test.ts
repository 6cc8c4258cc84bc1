// What needs neither git nor helm. The comparison with Argo CD covers far more.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { APP, applicationSet, generated, REPOSITORY } from "../../../../kubekinds/test/application-sets.js";
import { folderWith, runCliIn } from "../../../../kubekinds/test/run-cli.js";

beforeEach(() => void vi.stubEnv("PATH", ""));

const set = (...args) => ({ "set.yaml": applicationSet(...args) });
const git = (rest) => `generators:\n- git:\n    repoURL: ${REPOSITORY}\n    ${rest}`;
const ONE = "generators:\n- list: {elements: [{name: web}]}";

test("an Application has the set's namespace and a finalizer, and what it deploys is printed too", async () => {
  const { status, applications, output } = await generated(set("{{ name }}", ONE, "namespace: other"));
  const finalizers = ["resources-finalizer.argocd.argoproj.io"];
  expect([status, applications[0].metadata]).toEqual([0, { name: "web", namespace: "argocd", finalizers }]);
  expect(output).toContain("kind: ConfigMap");
});

test("folders that are hidden, excluded or ignored by git make nothing", async () => {
  const folders = ["web", "Price_List", ".hidden", "old", "build"].map((name) => [`apps/${name}/a.txt`, ""]);
  const spec = git("directories: [{path: apps/old, exclude: true}, {path: apps/*}]");
  const files = { ...Object.fromEntries(folders), ".gitignore": "build/", ...set("{{path.basenameNormalized}}", spec) };
  expect((await generated(files)).names).toEqual(["price-list", "web"]);
});

test("with no git, the repository may be a folder of what is checked", async () => {
  const text = applicationSet("{{path.basename}}", git("directories: [{path: app}]"));
  const folder = folderWith({ "shop/argocd/set.yaml": text, "shop/app/a.yaml": APP["app/a.yaml"] });
  const { status, stdout } = await runCliIn(folder, ["render", "--ignore-unknown-kinds", "shop/argocd"]);
  expect([status, stdout]).toEqual([0, expect.stringContaining("kind: ConfigMap")]);
});

test("a merge of a matrix, with a selector and a generator's own template", async () => {
  const spec = `goTemplate: true
generators:
- selector: {matchExpressions: [{key: size.name, operator: NotIn, values: [none]}]}
  merge:
    template: {metadata: {labels: {size: "{{.size.name}}{{.size.count}}"}}}
    mergeKeys: [app, stage]
    generators:
    - matrix:
        generators:
        - git: {repoURL: "${REPOSITORY}", files: [{path: "*/app.yaml"}]}
        - list: {elementsYaml: "{{ toJson .stages }}"}
    - list: {elements: [{app: web, stage: prod, size: {name: l}}, {app: web, stage: test, size: {name: none}}]}`;
  const app = "app: web\nsize: {name: s, count: 2}\nstages: [{stage: dev}, {stage: prod}, {stage: test}]";
  const { applications } = await generated({ "eu/web/app.yaml": app, ...set("{{.app}}-{{.stage}}", spec) });
  expect(applications.map(({ metadata }) => `${metadata.name} ${metadata.labels.size}`)).toEqual([
    "web-dev s2",
    "web-prod l2",
  ]);
});

describe("the place of an issue", () => {
  const patch = (text) =>
    `goTemplate: true\n${ONE}\ntemplatePatch: |\n  {{- if .name }}\n${text.replace(/^/gm, "  ")}\n  {{- end }}`;
  test.each([
    [
      "an element",
      set("a-{{name}}", "generators:\n- list:\n    elements:\n    - name: web\n    - name: Web"),
      "set.yaml:17",
    ],
    ["the template", set("a_{{name}}", ONE), "set.yaml:7"],
    ["a repeated name", set("a", "generators:\n- list: {elements: [{b: c}, {b: d}]}"), "set.yaml:7"],
    [
      "a file",
      { "a/app.json": '{\n"app": {\n"name": "Web"}}', ...set("{{app.name}}", git("files: [{path: a}]")) },
      "a/app.json:3",
    ],
    ["a broken file", { "a/app.yaml": "a: b\nc: d: e", ...set("a", git("files: [{path: a}]")) }, "a/app.yaml:2"],
    ["an action", set("a", patch("metadata:\n  name: {{ .name.first }}")), "set.yaml:19"],
    ["a patch's type", set("a", patch("metadata:\n  labels:\n    a: 1")), "set.yaml:20"],
    ["a field's type", set("a", "generators:\n- list:\n    elements: web"), "set.yaml:15"],
    ["a matrix of one", set("a", "generators:\n- matrix: {generators: [{clusters: {}}]}"), "set.yaml:14"],
  ])("%s", async (_title, files, place) => {
    expect((await generated(files)).issues).toEqual([`${place} error invalid`]);
  });

  test("what a generated Application is refused for leads to the element", async () => {
    const text = applicationSet("a", "generators:\n- list:\n    elements:\n    - path: app/a.yaml");
    const { issues } = await generated({ "set.yaml": text.replace("path: app", 'path: "{{path}}"') });
    expect(issues.map((issue) => issue.split(" ")[0])).toEqual(["set.yaml:16"]);
  });

  test("a field that a patch misspells is a warning, and a patch cannot change the project", async () => {
    const { issues, messages, applications } = await generated(set("a", patch("spec:\n  project: b\n  syncPolcy: {}")));
    expect([issues, applications[0].spec.project]).toEqual([["set.yaml:20 warning unknown-field"], "default"]);
    expect(messages).toContain('did you mean "syncPolicy"?');
  });
});

describe("clusters", () => {
  const secret = (name, stage) => `apiVersion: v1
kind: Secret
metadata:
  name: ${name}
  namespace: argocd
  labels: {argocd.argoproj.io/secret-type: cluster, stage: ${stage}}
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"config":"hunter2"}'}
stringData: {name: ${name}, server: "https://${name}.example.test", config: hunter2}
`;
  const context = { "clusters.yaml": `${secret("east", "prod")}---\n${secret("west", "dev")}` };
  const selected = "generators:\n- clusters: {selector: {matchLabels: {stage: prod}}}";

  test.each([
    [selected, ["east"]],
    ["generators:\n- clusters: {}", ["east", "west", "in-cluster"]],
  ])("come from Secrets, whose credentials no template sees", async (spec, names) => {
    const files = {
      ...context,
      ...set("{{.name}}", `goTemplate: true\n${spec}`, "annotations: {all: '{{ toJson . }}'}"),
    };
    const result = await generated(files, "--context", "clusters.yaml");
    expect(result.names).toEqual(names);
    expect(result.output).not.toContain("hunter2");
  });

  test("with no Secret, all clusters are only the local one, and a warning says so", async () => {
    const { status, names, issues } = await generated(set("{{name}}", "generators:\n- clusters: {}"));
    expect([status, names, issues]).toEqual([0, ["in-cluster"], [expect.stringMatching(/ warning unchecked$/)]]);
  });

  test("a generator that is null is a warning", async () => {
    const { names, issues } = await generated(set("{{name}}", "generators:\n- clusters:"));
    expect([names, issues]).toEqual([[], ["set.yaml:14 warning required"]]);
  });

  test.each([
    ["a selector", set("{{name}}", selected)],
    ["a label", set("{{metadata.labels.stage}}", "generators:\n- clusters: {}")],
    ["a later selector", set("{{name}}", "generators:\n- {clusters: {}, selector: {matchLabels: {name: east}}}")],
  ])("with no Secret, %s is unchecked", async (_title, files) => {
    expect((await generated(files)).issues).toEqual([expect.stringMatching(/ error unchecked$/)]);
  });
});

test.each([
  ["pullRequest: {}", "live service"],
  ["matrix: {generators: [{list: {elements: [{a: b}]}}, {plugin: {}}]}", "live service"],
  ["git: {repoURL: 'https://git.example.test/other.git', directories: [{path: none/*}]}", "--render-fetch"],
])("%s is unchecked, and leaves the other generators", async (generator, message) => {
  const files = set("{{name}}", `${ONE}\n- ${generator}`);
  const { status, names, issues, messages } = await generated(files);
  expect([status, names, issues]).toEqual([1, ["web"], [expect.stringMatching(/ error unchecked$/)]]);
  expect(messages).toContain(message);
  expect((await generated(files, "--ignore", "code=unchecked,kind=ApplicationSet,name=shop")).issues).toEqual([]);
});

test("a sure fault is reported before what cannot be known", async () => {
  const spec = "goTemplate: true\ngenerators:\n- list: {elements: [{a: true}, {a: false}]}";
  const { issues } = await generated(set("{{ if .a }}{{ now }}{{ else }}{{ lower 1 }}{{ end }}", spec));
  expect(issues).toEqual(["set.yaml:7 error invalid"]);
});

test("a set with too many Applications is not made", async () => {
  const list = (key) =>
    `{list: {elements: ${JSON.stringify(Array.from({ length: 101 }, (_, at) => ({ [key]: `${at}` })))}}}`;
  const { names, messages } = await generated(
    set("{{a}}-{{b}}", `generators: [{matrix: {generators: [${list("a")}, ${list("b")}]}}]`),
  );
  expect([names, messages]).toEqual([[], expect.stringContaining("over 10000")]);
});

test("a link that leads out of the repository is not read", async () => {
  const folder = folderWith({ ...APP, "a/own.yaml": "name: own", ...set("{{name}}", git("files: [{path: a}]")) });
  symlinkSync(join(folderWith({ "b.yaml": "name: outside" }), "b.yaml"), join(folder, "a/b.yaml"));
  const { stdout } = await runCliIn(folder, ["render", "--ignore-unknown-kinds", "set.yaml"]);
  expect(stdout).toContain("ApplicationSet");
  expect(stdout).not.toContain("outside");
});
