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

async function expectSafe({ folder, outside }) {
  const before = readdirSync(outside, { recursive: true });
  requests.length = 0;
  const { status, stdout, stderr } = await runCliIn(folder, ["validate", "--render", "-v", "."], { A: "PRIVATE" });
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

test("neither a report nor the baseline shows a value that breaks a build", { timeout: 300_000 }, async () => {
  let failed = 0;
  const [places, damages, formats] = [PLACES, DAMAGES, ["pretty", "json"]].map((list) => fc.constantFrom(...list));
  const holds = async (place, value, format) => {
    const folder = folderWith(place(value));
    const { status, stdout, stderr } = await runCliIn(folder, ["validate", "--render", "-v", "-o", format, "."]);
    expect(stdout + stderr).not.toMatch(LEAK);
    if (status !== 1) return;
    failed++;
    await runCliIn(folder, ["validate", "--render", "--baseline", "accepted", "--update-baseline", "."]);
    expect(readFileSync(join(folder, "accepted"), "utf8")).not.toMatch(LEAK);
  };
  await fc.assert(fc.asyncProperty(places, damages, formats, holds), {
    seed: 1,
    numRuns: 60,
  });
  expect(failed).toBeGreaterThan(30);
});
