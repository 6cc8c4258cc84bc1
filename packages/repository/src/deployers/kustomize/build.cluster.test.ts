// What is rendered from the copy is compared with what kustomize makes of the repository itself.
import { execFileSync } from "node:child_process";
import { delimiter } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { startChartServer } from "../../../../../test/support/chart-server.js";
import { deployment, render } from "../../../../kubekinds/test/render.js";
import { localGitHub } from "../../../../kubekinds/test/repositories.js";
import { configMap, folderWith, runCliIn } from "../../../../kubekinds/test/run-cli.js";
import { documentsIn } from "../source-files.js";

process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;

const base = { "base/kustomization.yaml": "resources: [web.yaml]", "base/web.yaml": deployment("web") };
const objectsIn = (text) => documentsIn(text).map(({ value }) => value);

async function expectSame(files, ...flags) {
  const folder = folderWith(files);
  const options = { cwd: folder, encoding: "utf8", stdio: "pipe" };
  const { stdout, stderr } = await runCliIn(folder, ["render", ...flags, "prod"]);
  const real = objectsIn(execFileSync("kustomize", ["build", "--enable-helm", "prod"], options));
  expect(real).not.toEqual([]);
  expect(objectsIn(stdout), stderr).toEqual(real);
}

function committed(files) {
  const folder = folderWith(files);
  const identity = ["-c", "user.name=a", "-c", "user.email=a@example.com"];
  for (const args of [["init"], ["add", "."], [...identity, "commit", "-m", "a"], ["tag", "v1"]])
    execFileSync("git", args, { cwd: folder, stdio: "ignore" });
  return `file://${folder}`;
}

test.each([
  ["transformers", "ValueAddTransformer", "value: shop\ntargets: [{fieldPath: metadata/namespace}]"],
  [
    "generators",
    "IAMPolicyGenerator",
    "cloud: gke\nkubernetesService: {name: a}\nserviceAccount: {name: b, projectId: c}",
  ],
])("%s: %s keeps its fields", async (field, kind, rest) => {
  await expectSame({
    ...base,
    "prod/kustomization.yaml": `resources: [../base]\n${field}: [plugin.yaml]`,
    "prod/plugin.yaml": `apiVersion: builtin\nkind: ${kind}\nmetadata: {name: a}\n${rest}`,
  });
});

test.each([
  "sortOptions: {order: fifo}\nconfigMapGenerator: [{name: a, literals: [a=b]}]",
  "buildMetadata: [originAnnotations, managedByLabel]\nconfigMapGenerator: [{name: a}]",
  "buildMetadata: [transformerAnnotations]\nnamePrefix: a-\ntransformers: [t.yaml]",
  "vars: [{name: A, objref: {apiVersion: apps/v1, kind: Deployment, name: web}}]\nnameSuffix: -a\ncommonAnnotations: {a: $(A)}",
])("a root's own fields count: %j", async (rest) => {
  const plugin =
    "apiVersion: builtin\nkind: SuffixTransformer\nmetadata: {name: a}\nsuffix: -b\nfieldSpecs: [{path: metadata/name}]";
  await expectSame({ ...base, "prod/kustomization.yaml": `resources: [../base]\n${rest}`, "prod/t.yaml": plugin });
});

describe("remote bases", () => {
  test("one may name another, and a file", async () => {
    const inner = committed(base);
    const outer = committed({
      "a/kustomization.yaml": `resources: ['${inner}//base?ref=v1', ../b]\nnamePrefix: a-`,
      "b/kustomization.yaml": "configMapGenerator: [{name: b}]",
    });
    const kustomization = `resources: ['${outer}//a?ref=v1']\nbuildMetadata: [originAnnotations]`;
    await expectSame({ "prod/kustomization.yaml": kustomization }, "--render-fetch");
    expect((await render({ "kustomization.yaml": kustomization })).issues).toEqual([
      "kustomization.yaml:1 error unchecked",
    ]);
  });

  test("an issue is reported at the entry that names it, or at the patch", async () => {
    const remote = committed({ ...base, "base/web.yaml": deployment("Web") });
    const kustomization = `namespace: a\nresources:\n- ${remote}//base\nreplicas:\n- {name: Web, count: -1}`;
    expect((await render({ "kustomization.yaml": kustomization }, "--render-fetch")).issues).toEqual([
      "kustomization.yaml:3 error metadata.name",
      "kustomization.yaml:5 error spec.replicas",
    ]);
  });

  test.each([
    ["resources: [../base/web.yaml]", "is not below its kustomization"],
    ["resources: [../..]", "leads outside the remote base"],
    ["resources: [../base]\nreplicas: [{name: none, count: 1}]", "kustomize says"],
    ["generators: ['{apiVersion: example.com/v1, kind: Maker, metadata: {name: a}}']", "--render-plugins"],
  ])("one with %j is not built", async (text, reason) => {
    const remote = committed({ ...base, "a/kustomization.yaml": text });
    const { issues, messages } = await render({ "kustomization.yaml": `resources:\n- ${remote}//a` }, "--render-fetch");
    expect(issues).toEqual([expect.stringMatching(/^kustomization.yaml:2 error/)]);
    expect(messages).toContain(reason);
  });

  test("a path that a submodule may hold is unchecked", async () => {
    const kustomization = `resources: ['${committed({ ".gitmodules": "", ...base })}//vendor/a']`;
    expect((await render({ "kustomization.yaml": kustomization }, "--render-fetch")).issues).toEqual([
      "kustomization.yaml:1 error unchecked",
    ]);
  });

  test("files and charts are downloaded once, and not at all when they are pinned", async () => {
    const server = await startChartServer();
    onTestFinished(server.close);
    const { env, release } = localGitHub(onTestFinished);
    release("team/app", "v1", base);
    server.addFile("a.yaml", configMap("a"));
    server.addFile("p.yaml", configMap("a", "data: {patched: 'yes'}"));
    server.addChart("c", "1.0.0", { "values.yaml": "name: c", "templates/a.yaml": configMap("'{{ .Values.name }}'") });
    const folder = folderWith({
      "kustomization.yaml": `resources: ['${server.url}/a.yaml', 'github.com/team/app/base?ref=v1']
patches: [{path: '${server.url}/p.yaml'}]
helmCharts: [{name: c, version: 1.0.0, repo: '${server.url}', valuesInline: {name: inflated}}]`,
    });
    const { stdout, stderr } = await runCliIn(folder, ["render", "--render-fetch", "."], env);
    expect(
      objectsIn(stdout).map(({ metadata }) => metadata.name),
      stderr,
    ).toEqual(["a", "inflated", "web"]);
    expect(stdout).toContain("patched");
    expect(server.requests).toEqual([...new Set(server.requests)]);
    expect(await runCliIn(folder, ["init"], env)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("a.yaml"),
    });
    server.requests.length = 0;
    expect((await runCliIn(folder, ["render", "."])).stdout).toBe(stdout);
    expect(server.requests).toEqual([]);
  });
});

describe("helmCharts", () => {
  const data = "data: {namespace: '{{ .Release.Namespace }}', values: {{ toJson .Values | quote }}}";
  const chart = (folder, more = {}) =>
    Object.fromEntries(
      Object.entries({
        "Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0",
        "values.yaml": "a: 1\nb: {x: 1, z: 2}\nc: 3\nd: 4",
        "templates/a.yaml": configMap("'{{ .Release.Name }}', namespace: '{{ .Release.Namespace }}'", data),
        "templates/b.yaml": configMap("'hook-{{ .Release.Namespace }}', annotations: {helm.sh/hook: test}"),
        "crds/a.yaml": `${configMap("first, annotations: {helm.sh/hook: crd-install}")}\n---\n${configMap("second", "data: {a: '{{ a }}'}")}`,
        ...more,
      }).map(([name, text]) => [`${folder}/charts/c/${name}`, text]),
    );
  const inline = "valuesInline: {a: null, b: {x: null, w: 1}, d: 7, list: [{name: b}]}";
  const values = { "prod/v.yaml": "a: 5\nc: null\nb: {z: null}\nlist: [{name: a}]", "prod/w.yaml": "d: 8" };

  test.each([
    "releaseName: a, namespace: own, includeCRDs: true",
    `nameTemplate: b, skipHooks: true, ${inline}`,
    `valuesMerge: merge, skipTests: true, ${inline}`,
    `valuesFile: v.yaml, ${inline}`,
    `valuesFile: v.yaml, valuesMerge: merge, additionalValuesFiles: [w.yaml], ${inline}`,
    `valuesFile: v.yaml, valuesMerge: replace, ${inline}`,
  ])("with %s", async (fields) => {
    await expectSame({
      ...chart("prod"),
      ...values,
      "prod/kustomization.yaml": `namespace: top\nhelmCharts: [{name: c, ${fields}}]`,
    });
  });

  test.each([
    [
      "helmCharts",
      "helmGlobals: {chartHome: charts}\nhelmCharts: [{name: c, releaseName: a, valuesInline: {name: given}}]",
    ],
    ["its older field", "helmChartInflationGenerator: [{chartName: c, chartHome: charts, valuesLocal: {name: given}}]"],
    [
      "a plugin's configuration",
      "generators:\n- |\n  {apiVersion: builtin, kind: HelmChartInflationGenerator, metadata: {name: a}, name: c, chartHome: charts, valuesInline: {name: given}}",
    ],
  ])("a chart may be named by %s", async (_, kustomization) => {
    const files = chart("prod", { "templates/a.yaml": configMap("'{{ .Values.name }}'"), "templates/b.yaml": "" });
    const built = await render({ ...files, "prod/kustomization.yaml": kustomization });
    expect(built).toMatchObject({ rendered: ["prod: given"], issues: [] });
    const patch = "patches: [{target: {kind: ConfigMap}, patch: '[{op: remove, path: /none}]'}]";
    const broken = await render({ ...files, "prod/kustomization.yaml": `\n${patch}\n${kustomization}` });
    expect(broken.issues).toContain("prod/kustomization.yaml:2 error invalid");
  });

  test("a base's chart is rendered for each namespace that it inherits", async () => {
    await expectSame({
      ...chart("base"),
      "base/kustomization.yaml": "helmCharts: [{name: c, releaseName: a}]",
      "a/kustomization.yaml": "resources: [../base]\nnamespace: a",
      "b/kustomization.yaml": "resources: [../base]\nnamespace: b",
      "prod/kustomization.yaml": "resources: [../a, ../b]",
    });
  });

  test("a chart sees the cluster's version and kinds, unless its entry gives others", async () => {
    const has = (api) => `{{ .Capabilities.APIVersions.Has "${api}" }}`;
    const name = `'v{{ .Capabilities.KubeVersion.Minor }}-${has("apps/v1/Deployment")}-${has("a.example/v1")}'`;
    const files = { ...chart("prod", { "templates/a.yaml": configMap(name), "templates/b.yaml": "" }) };
    const nameWith = async (fields) =>
      (
        await render(
          { ...files, "prod/kustomization.yaml": `helmCharts: [{name: c, ${fields}}]` },
          "--kubernetes-version",
          "1.32",
        )
      ).rendered;
    expect(await nameWith("releaseName: a")).toEqual(["prod: v32-true-false"]);
    expect(await nameWith("kubeVersion: 1.30.0, apiVersions: [a.example/v1]")).toEqual([
      expect.stringMatching(/v30-\w+-true/),
    ]);
  });

  test("an issue points at the value, and one that is never read is warned of", async () => {
    const template = deployment(
      "web",
      "image: nginx\n        workingDir: {{ .Values.folder }}\n        ports: [{containerPort: {{ .Values.port }}}]",
    );
    const files = {
      ...chart("prod", {
        "values.yaml": "port: 80\nfolder: /a\nreplicas: 1",
        "templates/a.yaml": `${template}  replicas: {{ .Values.replicas }}`,
      }),
      "prod/v.yaml": "folder: /b\nreplicas: -1",
      "prod/kustomization.yaml":
        "namePrefix: a-\nhelmCharts:\n- name: c\n  valuesFile: v.yaml\n  valuesInline:\n    port: 80800\n    foldre: /c",
    };
    expect((await render(files, "--references")).issues.filter((issue) => / error |:7 /.test(issue)).sort()).toEqual([
      "prod/kustomization.yaml:6 error spec.template.spec.containers[0].ports[0].containerPort",
      expect.stringMatching(/^prod\/kustomization.yaml:7 warning/),
      "prod/v.yaml:2 error spec.replicas",
    ]);
  });
});
