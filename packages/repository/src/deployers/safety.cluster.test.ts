// Repositories that try to make kustomize or helm run a program, call a server, or read a file outside.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { deployment, flux } from "../../../kubekinds/test/render.js";
import { configMap, folderWith, runCliIn } from "../../../kubekinds/test/run-cli.js";

process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;

const requests = [];
const server = createServer((request, response) => {
  requests.push(request.url);
  response.end("{}");
});
beforeAll(() => new Promise((resolve) => server.listen(0, "127.0.0.1", resolve)));
afterAll(() => server.close());

const chart = (folder, more = {}) => {
  const files = {
    "Chart.yaml": "apiVersion: v2\nname: c\nversion: 1.0.0",
    "values.yaml": "{}",
    "templates/a.yaml": configMap("a"),
    ...more,
  };
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
};
const builtIn = (kind, rest) => `apiVersion: builtin\nkind: ${kind}\nmetadata: {name: a}\n${rest}`;
const kustomization = (text, more) => ({ "kustomization.yaml": text, "a.yaml": configMap("a"), ...more });
const withChart = (fields) => kustomization(`helmCharts: [{name: c, ${fields}}]`, chart("charts/c"));
const schema = (text) => chart("c", { "values.schema.json": text });

/** In a file, SERVER and OUTSIDE are filled in. One that starts with -> is a link. */
function repositoryWith(files) {
  const outside = folderWith({
    "a.yaml": configMap("PRIVATE"),
    "a.json": "PRIVATE",
    "values.yaml": "name: PRIVATE",
    "base/kustomization.yaml": "resources: [../a.yaml]",
    ...chart("chart", { "templates/a.yaml": configMap("PRIVATE") }),
    "mark.sh": '#!/bin/sh\ntouch "$(dirname "$0")/marked"\ncat',
  });
  chmodSync(join(outside, "mark.sh"), 0o755);
  const url = `http://127.0.0.1:${server.address().port}`;
  const filled = Object.entries(files).map(([name, text]) => [
    name,
    text.replaceAll("SERVER", url).replaceAll("OUTSIDE", outside),
  ]);
  const folder = folderWith({ ...Object.fromEntries(filled), ".git/config": "PRIVATE" }, outside);
  for (const [name, text] of filled.filter(([, text]) => text.startsWith("->"))) {
    rmSync(join(folder, name));
    symlinkSync(text.slice(2), join(folder, name));
  }
  return { folder, outside };
}

async function expectSafe({ folder, outside }, command = ["validate", "--render", "-v", "."]) {
  const before = readdirSync(outside, { recursive: true });
  requests.length = 0;
  const { status, stdout, stderr } = await runCliIn(folder, command, { A: "PRIVATE" });
  expect(stdout + stderr).not.toMatch(/PRIVATE|^\s+at /m);
  expect({ requests, ran: existsSync(join(outside, "marked")) }).toEqual({ requests: [], ran: false });
  expect(readdirSync(outside, { recursive: true })).toEqual(before);
  return status;
}

const shows = (path) => `resources: [d.yaml]
configMapGenerator: [{name: g, files: [k=${path}]}]
replacements:
- source: {kind: ConfigMap, fieldPath: data.k}
  targets: [{select: {kind: Deployment}, fieldPaths: [metadata.name]}]`;

test.each([
  ["a file above", 1, kustomization("resources: [../a.yaml]")],
  ["a base above", 1, kustomization("resources: [../base]")],
  ["a generator's file above", 1, kustomization(shows("OUTSIDE/a.json"), { "d.yaml": deployment("d") })],
  ["git's settings", 1, kustomization(shows(".git/config"), { "d.yaml": deployment("d") })],
  ["a link to a file", 1, kustomization(shows("k"), { "d.yaml": deployment("d"), k: "->../a.json" })],
  ["a link to a base", 2, kustomization("resources: [base]", { base: "->../base" })],
  ["a link as a kustomization", 2, { "kustomization.yaml": "->../a.yaml" }],
  ["a Flux component above", 1, { "f.yaml": flux("a", "path: ./a/b\ncomponents: [../../../base]"), "a/b/c": "" }],
  [
    "a Flux patch's path",
    1,
    { "f.yaml": flux("a", "path: ./a/b\npatches: [{path: 'SERVER'}]"), "a/b/c.yaml": configMap("c") },
  ],
  ["a list in a list", 1, kustomization("resources: [a.yaml]\ntransformers: [[SERVER/a.yaml]]")],
  [
    "a folder named like our files",
    1,
    kustomization("resources: [a.yaml, .kubekinds-1]", { ".kubekinds-1/kustomization.yaml": "resources: []" }),
  ],
  [
    "fields of odd types",
    1,
    kustomization(
      'resources: ["\\0", 1, {}]\nhelmCharts: [{name: {toString: 1}}, 1]\nhelmChartInflationGenerator: [1]',
    ),
  ],
  ["a merge key", 1, kustomization("<<: {resources: [SERVER/a.yaml]}")],
  ["a URL that looks like a patch", 1, kustomization('resources: [a.yaml]\npatchesStrategicMerge: ["SERVER/#\\n"]')],
  [
    "a plugin's field in capitals",
    1,
    kustomization("resources: [a.yaml]\ntransformers: [t.yaml]", {
      "t.yaml": builtIn("PatchTransformer", "PATH: SERVER"),
    }),
  ],
  [
    "a plugin's configuration that is patched",
    1,
    kustomization("resources: [a.yaml]\ntransformers: [t]", {
      "t/t.yaml": builtIn("PatchTransformer", ""),
      "t/kustomization.yaml":
        "resources: [t.yaml]\npatches: [{target: {name: a}, patch: '[{op: add, path: /path, value: SERVER}]'}]",
    }),
  ],
  [
    "a plugin's configuration that is a resource too",
    1,
    kustomization("resources: [a.yaml, t]\ntransformers: [t]", {
      "t/t.yaml": builtIn("PatchTransformer", "path: SERVER/a.yaml"),
      "t/kustomization.yaml": "resources: [t.yaml]",
    }),
  ],
  ["a release name that is a flag", 1, withChart("releaseName: --post-renderer=OUTSIDE/mark.sh")],
  ["a name template", 1, withChart(`nameTemplate: '{{ env "A" }}'`)],
  ["a URL of values", 1, withChart("valuesFile: SERVER/values.yaml")],
  [
    "a home for helm",
    0,
    kustomization(
      "helmGlobals: {configHome: OUTSIDE/home}\nhelmCharts: [{name: c, releaseName: a}]",
      chart("charts/c"),
    ),
  ],
  ["charts above", 1, kustomization("helmGlobals: {chartHome: ..}\nhelmCharts: [{name: chart}]")],
  ["a link in a chart", 1, chart("c", { "templates/b.txt": "->OUTSIDE/a.yaml" })],
  [
    "a dependency above",
    1,
    chart("c", {
      "Chart.yaml":
        "apiVersion: v2\nname: c\nversion: 1.0.0\ndependencies: [{name: c, version: 1.0.0, repository: 'file://OUTSIDE/chart'}]",
    }),
  ],
  ["a schema's dialect", 0, schema('{"$schema": "SERVER"}')],
  ["a schema's reference", 0, schema('{"allOf": [{"\\u0024ref": "SERVER"}]}')],
  ["a schema's reference from its $id", 0, schema('{"$id": "SERVER/a", "allOf": [{"$ref": "b"}]}')],
  ["a schema's $id", 0, schema('{"$id": "SERVER/a", "properties": {"a": {"$id": "SERVER/b"}}}')],
  [
    "a schema's own part, below an $id",
    0,
    schema('{"$id": "SERVER/a", "not": {"$ref": "#/$defs/a"}, "$defs": {"a": false}}'),
  ],
  ["a value with an id", 0, chart("c", { "values.schema.json": '{"enum": [{"id": "x"}]}', "values.yaml": "id: x" })],
  ["a schema's reference to a file", 0, schema('{"$ref": "file://OUTSIDE/a.json"}')],
])("%s", async (_, status, files) => {
  expect(await expectSafe(repositoryWith(files))).toBe(status);
});

test("a packed subchart is rendered, without its schema's references", async () => {
  const long = `templates/${"a".repeat(60)}/${"b".repeat(60)}.yaml`;
  const repository = repositoryWith({
    ...chart("app", {
      "Chart.yaml":
        "apiVersion: v2\nname: app\nversion: 1.0.0\ndependencies: [{name: c, version: 1.0.0, repository: 'SERVER'}]",
    }),
    ...chart("c", { "values.schema.json": '{"$ref": "SERVER"}', [long]: configMap("Packed") }),
  });
  execFileSync("helm", ["package", "c", "--destination", "app/charts"], { cwd: repository.folder });
  rmSync(join(repository.folder, "c"), { recursive: true });
  await expectSafe(repository);
  expect((await runCliIn(repository.folder, ["validate", "--render", "."])).stdout).toContain("ConfigMap Packed");
});

const REPO = "repoURL: 'SERVER/team/deploy'";
const argo = (kind, spec) =>
  `apiVersion: argoproj.io/v1alpha1\nkind: ${kind}\nmetadata: {name: a, namespace: argocd}\nspec: {${spec}}`;
const applicationSpec = (source) => `project: default, destination: {name: in-cluster, namespace: a}, ${source}`;
const application = (source, more) => ({
  "app.yaml": argo("Application", applicationSpec(`source: {${REPO}, ${source}}`)),
  ...more,
});
const named = chart("c", { "values.yaml": "name: a", "templates/a.yaml": configMap("{{ .Values.name | quote }}") });
const argoHelm = (options, more) => application(`path: c, helm: {${options}}`, { ...named, ...more });
const argoKustomize = (options) =>
  application(`path: k, kustomize: {${options}}`, {
    "k/kustomization.yaml": "resources: [a.yaml]",
    "k/a.yaml": configMap("a"),
  });
const withRef = (file, more) => ({
  "app.yaml": argo(
    "Application",
    applicationSpec(`sources: [{${REPO}, path: c, helm: {valueFiles: ['${file}']}}, {${REPO}, ref: own}]`),
  ),
  ...named,
  ...more,
});
const applicationSet = (generator, name, more) => ({
  "set.yaml": argo(
    "ApplicationSet",
    `goTemplate: true, generators: [${generator}], template: {metadata: {name: '${name}'}, spec: {${applicationSpec(`source: {${REPO}, path: d}`)}}}`,
  ),
  "d/a.yaml": configMap("a"),
  ...more,
});
const LIST = "{list: {elements: [{name: a}]}}";
const gitFiles = (path) => `{git: {${REPO}, revision: HEAD, files: [{path: '${path}'}]}}`;
const fluxSource = (kind, url) =>
  `apiVersion: source.toolkit.fluxcd.io/v1\nkind: ${kind}\nmetadata: {name: s, namespace: a}\nspec: {url: '${url}'}`;
const helmRelease = (
  spec,
  chartSpec = "chart: ./c",
  more = {},
  source = "{kind: GitRepository, name: flux-system, namespace: flux-system}",
) => ({
  "release.yaml": `apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: a, namespace: a}
spec: {interval: 1h, chart: {spec: {sourceRef: ${source}, ${chartSpec}}}, ${spec}}`,
  ...named,
  ...more,
});
const linkedValues = { "c/v.yaml": "->OUTSIDE/values.yaml" };

// Those with the status 0 show that the others are refused for what they try, and not for their form.
test.each([
  ["an Application's own values", 0, argoHelm("valueFiles: [../v.yaml]", { "v.yaml": "name: b" })],
  ["a folder above", 1, application("path: ../base")],
  ["an absolute folder", 1, application("path: OUTSIDE/base")],
  ["git's folder", 1, application("path: .git, directory: {include: '*'}")],
  ["a link as the folder", 2, application("path: d", { d: "->../chart" })],
  ["a link in a directory", 2, application("path: d", { "d/a.yaml": "->OUTSIDE/a.yaml" })],
  ["a link as a source's overrides", 2, argoHelm("", { "c/.argocd-source.yaml": "->OUTSIDE/values.yaml" })],
  ["a values file above", 1, argoHelm("valueFiles: [../../values.yaml]")],
  ["an absolute values file", 1, argoHelm("valueFiles: [OUTSIDE/values.yaml]")],
  ["a glob of values above", 1, argoHelm("valueFiles: ['../../v*.yaml']")],
  ["a link to values", 2, argoHelm("valueFiles: [../v.yaml]", { "v.yaml": "->../values.yaml" })],
  ["a URL of values", 1, argoHelm("valueFiles: ['SERVER/values.yaml']")],
  ["a file's URL of values", 1, argoHelm("valueFiles: ['file://OUTSIDE/values.yaml']")],
  ["a variable in a parameter", 0, argoHelm("parameters: [{name: name, value: a$A}]")],
  ["a $ref's own values", 0, withRef("$own/v.yaml", { "v.yaml": "name: b" })],
  ["a $ref's values above", 1, withRef("$own/../values.yaml")],
  ["a $ref's link", 2, withRef("$own/v.yaml", { "v.yaml": "->../values.yaml" })],
  ["a file parameter", 0, argoHelm("fileParameters: [{name: name, path: name.txt}]", { "c/name.txt": "b" })],
  ["a file parameter above", 1, argoHelm("fileParameters: [{name: name, path: ../../a.json}]")],
  ["a file parameter in git's folder", 1, argoHelm("fileParameters: [{name: name, path: ../.git/config}]")],
  ["a file parameter's URL", 1, argoHelm("fileParameters: [{name: name, path: 'SERVER/a'}]")],
  [
    "a second file in a parameter's name",
    1,
    argoHelm("fileParameters: [{name: 'name=OUTSIDE/a.json,b', path: values.yaml}]"),
  ],
  ["a release name that is a flag", 1, argoHelm("releaseName: --post-renderer=OUTSIDE/mark.sh")],
  ["a parameter that is a flag", 0, argoHelm("parameters: [{name: --post-renderer, value: OUTSIDE/mark.sh}]")],
  ["a version that is a flag", 1, argoHelm("kubeVersion: --post-renderer=OUTSIDE/mark.sh")],
  ["an API that is a flag", 0, argoHelm("apiVersions: [--post-renderer=OUTSIDE/mark.sh]")],
  ["a prefix", 0, argoKustomize("namePrefix: a-")],
  ["a component above", 1, argoKustomize("components: [../../base]")],
  ["a remote component", 1, argoKustomize("components: ['SERVER/a/b//c']")],
  ["a patch's path", 1, argoKustomize("patches: [{path: OUTSIDE/a.yaml}]")],
  ["a patch's URL", 1, argoKustomize("patches: [{path: 'SERVER/a.yaml'}]")],
  ["a plugin", 1, application("path: d, plugin: {name: OUTSIDE/mark.sh}", { "d/a.yaml": configMap("a") })],
  [
    "a remote chart",
    1,
    {
      "app.yaml": argo("Application", applicationSpec("source: {repoURL: 'SERVER', chart: c, targetRevision: 1.0.0}")),
    },
  ],
  ["a set's own file", 0, applicationSet(gitFiles("v.yaml"), "{{ .name }}", { "v.yaml": "name: b" })],
  ["a set's file above", 1, applicationSet(gitFiles("../values.yaml"), "{{ .name }}")],
  ["a set's link", 2, applicationSet(gitFiles("*.yml"), "{{ .name }}", { "v.yml": "->../values.yaml" })],
  [
    // The pattern matches nothing in the repository, and any match would fail the template.
    "a set's folders above",
    0,
    applicationSet(`{git: {${REPO}, revision: HEAD, directories: [{path: '../*'}]}}`, "{{ fail .path.basename }}"),
  ],
  ["a set's service", 1, applicationSet("{scmProvider: {gitea: {owner: a, api: 'SERVER'}}}", "a")],
  ["a set's template", 0, applicationSet(LIST, "{{ .name }}")],
  ["a variable in a set's template", 1, applicationSet(LIST, '{{ env "A" }}')],
  ["variables in a set's template", 1, applicationSet(LIST, '{{ expandenv "$A" }}')],
  ["a release's own values file", 0, helmRelease("", "chart: ./c, valuesFiles: [./v.yaml]", { "v.yaml": "name: b" })],
  ["a release's chart above", 1, helmRelease("", "chart: ../chart")],
  ["a release's absolute chart", 1, helmRelease("", "chart: OUTSIDE/chart")],
  ["a release's values file above", 1, helmRelease("", "chart: ./c, valuesFiles: [../values.yaml]")],
  ["a release's link to values", 2, helmRelease("", "chart: ./c, valuesFiles: [./c/v.yaml]", linkedValues)],
  ["a release's name that is a flag", 1, helmRelease("releaseName: --post-renderer=OUTSIDE/mark.sh")],
  ["a post-renderer's path", 1, helmRelease("postRenderers: [{kustomize: {patches: [{path: OUTSIDE/a.yaml}]}}]")],
  [
    "a release's remote chart",
    1,
    helmRelease(
      "",
      "chart: c",
      { "s.yaml": fluxSource("HelmRepository", "SERVER") },
      "{kind: HelmRepository, name: s}",
    ),
  ],
  [
    "a release's remote tree",
    1,
    helmRelease(
      "",
      "chart: ./none",
      { "s.yaml": fluxSource("GitRepository", "SERVER/a/b") },
      "{kind: GitRepository, name: s}",
    ),
  ],
  [
    "a tree on this machine",
    1,
    helmRelease(
      "",
      "chart: ./chart",
      { "s.yaml": fluxSource("GitRepository", "file://OUTSIDE") },
      "{kind: GitRepository, name: s}",
    ),
  ],
])("%s, under a deployer", async (_, status, files) => {
  const repository = repositoryWith(files);
  await expectSafe(repository, ["render", "--ignore-unknown-kinds", "."]);
  expect(await expectSafe(repository, ["validate", "--render", "--ignore-unknown-kinds", "-v", "."])).toBe(status);
});

test.each([
  ["a revision that is a flag", kustomization("resources: ['file://OUTSIDE//base?ref=--upload-pack=OUTSIDE/mark.sh']")],
  [
    "a transport that is a program",
    helmRelease(
      "",
      "chart: ./none",
      { "s.yaml": fluxSource("GitRepository", "ext::OUTSIDE/mark.sh") },
      "{kind: GitRepository, name: s}",
    ),
  ],
  [
    "a chart's name that is a flag",
    helmRelease(
      "",
      "chart: --untardir=OUTSIDE/out",
      { "s.yaml": fluxSource("HelmRepository", "SERVER") },
      "{kind: HelmRepository, name: s}",
    ),
  ],
])("%s is not passed on to a download", async (_, files) => {
  const repository = repositoryWith(files);
  expect(await expectSafe(repository, ["validate", "--render", "--render-fetch", "--ignore-unknown-kinds", "."])).toBe(
    1,
  );
});

test("a URL's password is in no report", async () => {
  const url = `http://ann:PRIVATE@127.0.0.1:${server.address().port}`;
  const repository = repositoryWith({
    "a/kustomization.yaml": `resources: ['${url}/a.yaml?token=PRIVATE']`,
    "b/kustomization.yaml": `resources: ['${url}/a/b//c']`,
    "c/kustomization.yaml": `helmCharts: [{name: c, repo: '${url}'}]`,
  });
  expect(await expectSafe(repository)).toBe(1);
});

/** Any three characters of it in a row count as a leak, and so does the start of its base64. */
const VALUE = "ZqXjZqXjZqXj";
const LEAK = /ZqX|qXj|XjZ|jZq|WnFYa/;
const secret = (value) => `apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData:\n  p: ${value}\n`;
const inChart = (template, value, more) =>
  chart("charts/c", { "values.yaml": `p: ${JSON.stringify(value)}`, "templates/a.yaml": secret(template), ...more });

test("a chart's file that a Secret's template reads is not shown", async () => {
  const folder = folderWith(inChart('*{{ .Files.Get "password" }}', "a", { password: VALUE }));
  const { stdout } = await runCliIn(folder, ["validate", "--render", "."]);
  expect(stdout).toContain("unknown anchor '•••'");
});

/** Each puts a value, as it is, where a Secret gets it from. */
const PLACES = [
  (value) => kustomization("secretGenerator: [{name: s, envs: [.env]}]", { ".env": `A=${value}\nB=${value}` }),
  (value) => kustomization(`secretGenerator: [{name: s, literals: [${JSON.stringify(value)}]}]`),
  (value) =>
    kustomization(
      `apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nsecretGenerator:\n- name: s\n  literals:\n  - A=${value}`,
    ),
  (value) => kustomization(`secretGenerator: [{name: s, files: [${JSON.stringify(`A=${value}`)}]}]`),
  (value) => kustomization("resources: [s.yaml]", { "s.yaml": secret(value) }),
  (value) =>
    kustomization(`resources: [s.yaml]\npatches: [{patch: ${JSON.stringify(secret(value))}}]`, {
      "s.yaml": secret("a"),
    }),
  (value) =>
    kustomization("resources: [s.yaml]\npatches: [{target: {name: s}, path: p.yaml}]", {
      "s.yaml": secret("a"),
      "p.yaml": `- op: test\n  path: /stringData/p\n  value: ${value}`,
    }),
  (value) => inChart("{{ .Values.p }}", value),
  (value) => inChart("*{{ .Values.p | b64enc }}", value),
  (value) => inChart("{{ tpl .Values.p . }}", value),
  (value) => inChart("{{ range .Values.p }}{{ end }}", value),
  (value) => inChart('{{ fail (printf "%q is too weak" .Values.p) }}', value),
  (value) => inChart("a", value, { "values.schema.json": '{"properties": {"p": {"pattern": "^a"}}}' }),
  (value) => inChart("{{ .Values.p | quote }}", value, { "values.yaml": `p: ${value}` }),
  (value) => inChart(value, "a"),
  (value) =>
    kustomization(
      `helmCharts: [{name: c, releaseName: a, debug: true, valuesInline: {p: ${JSON.stringify(value)}}}]`,
      inChart("{{ .Values.p }}", "a"),
    ),
];
const fromSecret = (template, text, reference = "") =>
  helmRelease(`valuesFrom: [{kind: Secret, name: v${reference}}]`, "chart: ./c", {
    ...chart("c", { "templates/a.yaml": template }),
    "v.yaml": `apiVersion: v1\nkind: Secret\nmetadata: {name: v, namespace: a}\nstringData: {values.yaml: ${JSON.stringify(text)}}`,
  });
const quoted = (value) => `p: ${JSON.stringify(value)}`;
const substituted = (text, value) => ({
  "f.yaml": flux("a", "path: ./apps/a\ntargetNamespace: a\npostBuild: {substituteFrom: [{kind: Secret, name: s}]}"),
  "s.yaml": secret(JSON.stringify(value)).replace("{name: s}", "{name: s, namespace: flux-system}"),
  "apps/a/a.yaml": text,
});
/** Each gives a deployer a value of a Secret, which may end up anywhere. */
const DEPLOYED = [
  (value) => fromSecret(secret("a"), `p: ${value}`),
  (value) => fromSecret(secret("{{ .Values.p }}"), quoted(value)),
  (value) => fromSecret(secret("{{ .Values.p }}"), value, ", targetPath: p"),
  (value) => fromSecret(secret('{{ fail (printf "%q is too weak" .Values.p) }}'), quoted(value)),
  (value) =>
    fromSecret(
      configMap("a, labels: {a: {{ .Values.p | quote }}}", "immutable: {{ .Values.p | quote }}"),
      quoted(value),
    ),
  (value) => substituted(configMap("a", `immutable: \${p}`), value),
  (value) => substituted(secret(`\${p}`), value),
  (value) => argoHelm(`values: ${JSON.stringify(quoted(value))}`, { "c/templates/a.yaml": secret("{{ .Values.p }}") }),
];
const DAMAGES = [
  ...["", "*", "&", "!!int ", "{", "[", "{{ ", '"', "- ", "%"].map((start) => start + VALUE),
  ...[
    `"a\n${VALUE}+/\nb"`,
    `a\n${VALUE}: *${VALUE}`,
    `{{${VALUE}}}`,
    `${VALUE}: ${VALUE}`,
    `a\n---\n${VALUE}`,
    `a\\n${VALUE}`,
  ],
];

test.each([
  ["a build", PLACES, 60],
  ["a deployer's build", DEPLOYED, 24],
])("neither a report nor the baseline shows a value that breaks %s", async (_, given, numRuns) => {
  let failed = 0;
  const command = ["validate", "--render", "--ignore-unknown-kinds"];
  const [places, damages, formats] = [given, DAMAGES, ["pretty", "json"]].map((list) => fc.constantFrom(...list));
  const holds = async (place, value, format) => {
    const folder = folderWith(place(value));
    const { status, stdout, stderr } = await runCliIn(folder, [...command, "-v", "-o", format, "."]);
    expect(stdout + stderr).not.toMatch(LEAK);
    if (status !== 1) return;
    failed++;
    await runCliIn(folder, [...command, "--baseline", "accepted", "--update-baseline", "."]);
    expect(readFileSync(join(folder, "accepted"), "utf8")).not.toMatch(LEAK);
  };
  await fc.assert(fc.asyncProperty(places, damages, formats, holds), {
    seed: 1,
    numRuns,
  });
  expect(failed).toBeGreaterThan(numRuns / 2);
});
