// What needs git or helm.
import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { APP, applicationSet, generated, REPOSITORY } from "../../../../kubekinds/test/application-sets.js";
import { folderWith, runCliIn } from "../../../../kubekinds/test/run-cli.js";

process.env.PATH = process.env.KUBEKINDS_CLUSTER_BIN + delimiter + process.env.PATH;

const withNote = (note) => ({
  "set.yaml": applicationSet(
    "{{.name}}",
    "goTemplate: true\ngenerators:\n- list: {elements: [{name: web, m: {b: [1]}}, {name: api, m: {b: [1]}}]}",
    `annotations: {note: '${note}'}`,
  ),
});
const notes = async (note) =>
  (await generated(withNote(note))).applications.map(({ metadata }) => metadata.annotations.note);

test("helm runs the rest of Sprig, and the results keep their types", async () => {
  const note = '{{ toYaml .m }} {{ .name | b64enc | trunc (int 2.5) }} {{ add 1 2 | eq 3 }} {{ repeat 2 "}} {{" }}';
  expect(await notes(note)).toEqual(["b:\n- 1 d2 true }} {{}} {{", "b:\n- 1 YX true }} {{}} {{"]);
});

test("Applications do not share a map that helm gave", async () => {
  expect(await notes("{{ set (deepCopy .m) .name 1 }}")).toEqual(["map[b:[1] web:1]", "map[api:1 b:[1]]"]);
});

test.each([
  ['{{ div 1 (eq .name "api" | ternary 0 1) }}', "divide by zero"],
  ["{{ $most := sub 63 1 }}{{ trunc $most .name }}", "int64"],
])("%s is refused at its line", async (note, message) => {
  const { issues, messages } = await generated(withNote(note));
  expect([issues, messages]).toEqual([["set.yaml:8 error invalid"], expect.stringContaining(message)]);
});

const CHART = {
  "app/Chart.yaml": "{apiVersion: v2, name: app, version: 1.0.0}",
  "app/values.yaml": "port: 80",
  "app/templates/service.yaml":
    "apiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec:\n  ports:\n  - port: {{ .Values.port }}\n",
  "prod.yaml": "name: prod\nvalues:\n  port: 99999\n",
};
const indented = (text, width) => text.replace(/^/gm, " ".repeat(width));

test.each([
  ["values", false, "a: b\nport: {{values.port}}", "prod.yaml:3"],
  ["values", false, "a: {{name}}\nport: 99999", "set.yaml:17"],
  ["values", true, "{{- if .name }}\nport: {{ .values.port }}\n{{- end }}", "prod.yaml:3"],
  ["values", true, "{{- if false }}\nport: 1\n{{- end }}\na: {{ .values.port }}\nport: 99999", "set.yaml:20"],
  ["values", true, "{{- toYaml .values | nindent 0 }}", "prod.yaml:3"],
  ["a patch", true, "valuesObject:\n  {{- toYaml .values | nindent 8 }}", "prod.yaml:3"],
  ["a patch", true, "values: |\n  port: {{ .values.port }}", "prod.yaml:3"],
  ["a patch", true, "values: |\n  {{- if false }}\n  port: 1\n  {{- end }}\n  port: 99999", "set.yaml:23"],
])("a bad value in %s (goTemplate: %s) %j is at its own line", async (where, isGo, text, place) => {
  const patch = where === "values" ? "" : `templatePatch: |\n  spec:\n    source:\n      helm:\n${indented(text, 8)}`;
  const spec = `goTemplate: ${isGo}\ngenerators: [{git: {repoURL: "${REPOSITORY}", files: [{path: prod.yaml}]}}]\n${patch}`;
  const source = `\n        repoURL: ${REPOSITORY}\n        path: app\n        helm:\n         values: |\n${indented(text, 10)}`;
  const set = applicationSet("a", spec).replace(/(?<=source:) \{.*/, (own) => (patch ? own : source));
  const args = ["validate", "--render", "-o", "json", "--ignore-unknown-kinds", "set.yaml"];
  const { stdout } = await runCliIn(folderWith({ ...CHART, "set.yaml": set }), args);
  const issues = JSON.parse(stdout).resources.flatMap(({ file, issues }) => issues.map((one) => ({ file, ...one })));
  expect(issues.map(({ file, line }) => `${file}:${line}`)).toEqual([place]);
});

function repository(path, files) {
  const spec = `generators:\n- git: {repoURL: "${REPOSITORY}", files: [{path: ${path}}]}`;
  const folder = folderWith({ ...APP, ...files, "set.yaml": applicationSet("{{name}}", spec) });
  const git = (...args) => execFileSync("git", args, { cwd: folder });
  git("init", "-q");
  git("remote", "add", "origin", REPOSITORY);
  const render = (...flags) => runCliIn(folder, ["render", "--ignore-unknown-kinds", ...flags, "set.yaml"]);
  return { folder, git, render };
}

test("the files are those that a commit of the work tree would have", async () => {
  const names = ["forced", "ignored", "new", "removed"];
  const files = Object.fromEntries(names.map((name) => [`a/${name}.yaml`, `name: of-${name}`]));
  const { folder, git, render } = repository("a", { ...files, ".gitignore": "forced.yaml\nignored.yaml" });
  git("add", "-f", "a/forced.yaml", "a/removed.yaml");
  rmSync(join(folder, "a/removed.yaml"));
  expect((await render()).stdout.match(/of-\w+/g)).toEqual(["of-forced", "of-new"]);
});

test("a link that leads out of the repository is refused", async () => {
  const { folder, render } = repository("b.yaml", {});
  symlinkSync(join(folderWith({ "b.yaml": "name: hunter2" }), "b.yaml"), join(folder, "b.yaml"));
  const { status, stdout, stderr } = await render();
  expect([status, stderr]).toEqual([1, expect.stringContaining("leads outside the repository")]);
  expect(stdout + stderr).not.toContain("hunter2");
});

test("a path that matches nothing is a warning under --references", async () => {
  const { render } = repository("nothing", {});
  expect(await render()).toMatchObject({ status: 0, stderr: "" });
  expect((await render("--references")).stderr).toContain("this generates nothing");
});

test("another repository's files are read under --render-fetch", async () => {
  const other = repository("none", { "teams/a.yaml": "name: of-other" });
  other.git("add", ".");
  other.git("-c", "user.name=a", "-c", "user.email=a@example.test", "commit", "-qm", "a");
  const spec = `generators:\n- git: {repoURL: "file://${other.folder}", revision: HEAD, files: [{path: teams}]}`;
  const files = { "set.yaml": applicationSet("{{name}}", spec) };
  expect([(await generated(files)).names, (await generated(files, "--render-fetch")).names]).toEqual([
    [],
    ["of-other"],
  ]);
});
