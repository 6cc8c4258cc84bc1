// What the templates alone tell. The cluster suite has the cases in which helm has the last word.
import { loadYaml } from "@kubekinds/yaml";
import { expect, test } from "vitest";
import { SourceFiles } from "../../source-files.js";
import { assignmentsIn } from "./set-flag.js";
import { unreadValues } from "./unread.js";

async function unread(template, values, files = {}, layers = []) {
  const texts = new Map(Object.entries({ "Chart.yaml": "name: web", "templates/a.yaml": template, ...files }));
  const layer = { values: loadYaml(values)[0], originOf: () => ({ file: "prod.yaml", line: 1 }) };
  const release = { texts, fileOf: () => undefined, layers: [layer, ...layers], text: "", renderWith: async () => "" };
  const issues = await unreadValues(release, new SourceFiles([]));
  return issues.map(({ message }) => message.replace("the chart never reads the value ", ""));
}

test.each([
  ["a field", "{{ .Values.a.b }}"],
  ["a branch that is off", "{{ if false }}{{ else if .Values.off }}{{ $.Values.a.b }}{{ end }}"],
  ["with", "{{ with .Values.a }}{{ .b }}{{ end }}"],
  ["a variable", "{{ $a := .Values.x }}{{ if .Values.y }}{{ $a = .Values.a }}{{ end }}{{ $a.b }}"],
  ["a loop's earlier round", "{{ $a := dict }}{{ range .Values.x }}{{ $a.b }}{{ $a = $.Values.a }}{{ end }}"],
  ["brackets", "{{ ((.Values).a).b }}"],
  ["index", '{{ index .Values "a" "b" }}'],
  ["get", '{{ get .Values.a "b" }}'],
  ["dig", '{{ dig "a" "b" "" .Values.AsMap }}'],
  ["hasKey", '{{ hasKey .Values.a "b" }}'],
  ["has of keys", '{{ has "b" (keys .Values.a) }}'],
  ["pluck", '{{ pluck "b" .Values.a .Values.x | first }}'],
  ["pick", '{{ pick .Values.a "b" | toYaml }}'],
  ["default", "{{ (.Values.x | default .Values.a).b }}"],
  ["merge", "{{ $d := dict }}{{ $_ := mustMergeOverwrite $d (deepCopy .Values.a) }}{{ $d.b }}"],
  ["set", '{{ $d := dict }}{{ $_ := set $d "k" .Values.a }}{{ $d.k.b }}'],
  ["a list of keys", '{{ range list "b" }}{{ index $.Values.a . }}{{ end }}'],
  ["a key from printf", '{{ index .Values.a (printf "%s%s" "b" .Values.x) }}{{ .Values.a.c }}'],
  ["a path that is split", '{{ $at := .Values }}{{ range splitList "." "a.b" }}{{ $at = index $at . }}{{ end }}'],
  ["include with dict", '{{ define "t" }}{{ .in.b }}{{ end }}{{ include "t" (dict "in" .Values.a) }}'],
  ["template with list", '{{ define "t" }}{{ (index . 1).b }}{{ end }}{{ template "t" (list . .Values.a) }}'],
  ["a name from printf", '{{ define "t.x" }}{{ .b }}{{ end }}{{ include (printf "t.%s" .Values.x) .Values.a }}'],
  ["YAML and back", '{{ define "t" }}{{ toYaml .Values.a }}{{ end }}{{ (include "t" . | fromYaml).b }}'],
  ["tpl of a text", '{{ tpl "{{ .Values.a.b }}" . }}'],
  ["tpl of a default", "{{ tpl (toYaml .Values.x) . }}", { "values.yaml": 'x: {y: "{{ .Values.a.b }}"}' }],
  ["tpl of a file", '{{ tpl (.Files.Get "f/a.ini") . }}', { "f/a.ini": "{{ .Values.a.b }}" }],
  ["tpl of a glob", '{{ tpl (.Files.Glob "f/*").AsConfig . }}', { "f/a.ini": "{{ .Values.a.b }}" }],
  ["NOTES.txt", "", { "templates/NOTES.txt": "{{ .Values.a.b }}" }],
  ["a condition", "", { "Chart.yaml": "dependencies: [{name: db, condition: 'x.y, a.b'}]" }],
  ["a subchart", "", { "charts/x/Chart.yaml": "name: a", "charts/x/templates/a.yaml": "{{ .Values.b }}" }],
  [
    "an alias",
    "",
    {
      "Chart.yaml": "dependencies: [{name: db, alias: a}]",
      "charts/db/Chart.yaml": "name: db",
      "charts/db/templates/a.yaml": "{{ .Values.b }}",
    },
  ],
  [".Subcharts", "{{ .Subcharts.a.Values.b }}", { "charts/a/Chart.yaml": "name: a" }],
])("%s reads a value, and not the one beside it", async (_, template, files) => {
  expect(await unread(template, "a: {b: 1, zzz: 2}", files)).toEqual(["a.zzz"]);
});

test.each([
  ["toYaml", "{{ if .Values.off }}{{ toYaml .Values.a }}{{ end }}"],
  ["range", "{{ range $key, $value := .Values.a }}{{ $key }}{{ end }}"],
  ["PathValue", '{{ .Values.PathValue "a.c" }}'],
  ["a key that is a value", "{{ index .Values.a .Values.x }}"],
  ["a key of another map", "{{ range $key, $_ := .Values.x }}{{ index $.Values.a $key }}{{ end }}"],
  ["a function that is not followed", "{{ if contains (toToml .Values.a) .x }}{{ end }}"],
  ["a text that is read again", '{{ define "t" }}k: {{ toJson .Values.a }}{{ end }}{{ (include "t" . | fromYaml).k }}'],
  [
    "recursion",
    '{{ define "t" }}{{ include "t" (dict "in" .in "up" .) }}{{ end }}{{ include "t" (dict "in" .Values.a) }}',
  ],
  ["a piece of a template", '{{ tpl (printf "{{ .Values.a.%s }}" .Values.x) . }}'],
  ["import-values", "", { "Chart.yaml": "dependencies: [{name: a, import-values: [{child: zzz, parent: y}]}]" }],
  [
    "the schema",
    "",
    { "values.schema.json": '{"properties": {"a": {"$ref": "#/a"}}, "a": {"properties": {"zzz": {}}}}' },
  ],
])("%s may read any key", async (_, template, files) => {
  expect(await unread(`{{ .Values.a.b }}${template}`, "a: {b: 1, zzz: 2}\nyyy: 3", files)).toEqual(["yyy"]);
});

test("a warning names the key that may be meant", async () => {
  const template = "{{ .Values.replicaCount }}{{ .Values.image.tag }}{{ range .Values.hosts }}{{ .path }}{{ end }}";
  const files = { "charts/db/Chart.yaml": "name: db", "charts/db/templates/a.yaml": "{{ .Values.auth.user }}" };
  expect(
    await unread(template, "{replicaCont: 1, image: {tga: a}, tag: a, auth: {}, hosts: [{pth: /}]}", files),
  ).toEqual([
    'replicaCont; did you mean "replicaCount"?',
    'image.tga; did you mean "tag"?',
    'tag; did you mean "image.tag"?',
    'auth; did you mean "db.auth"?',
    'hosts[0].pth; did you mean "path"?',
  ]);
});

test("a subchart reads globals, and a dependency its tags", async () => {
  const files = {
    "Chart.yaml": "dependencies: [{name: db, tags: [data]}]",
    "charts/db/Chart.yaml": "name: db",
    "charts/db/templates/a.yaml": "{{ .Values.global.zone }}",
  };
  const values = "{global: {zone: a, zzz: b}, tags: {data: true, yyy: true}}";
  expect(await unread("", values, files)).toEqual(["global.zzz", "tags.yyy"]);
});

test("neither a helper that nothing includes nor a checksum of all values reads one", async () => {
  const template = '{{ define "t" }}{{ .Values.zzz }}{{ end }}{{ toYaml .Values | sha256sum }}{{ .Values.a }}';
  expect(await unread(template, "zzz: 1")).toEqual(["zzz"]);
});

test("where unknown values could read it through tpl, only a key with a near one is warned of", async () => {
  const layers = [{ unknown: [], reason: "encrypted" }];
  expect(await unread("{{ tpl .Values.host . }}", "{domain: a, hots: b}", {}, layers)).toEqual([
    'hots; did you mean "host"?',
  ]);
});

test.each([
  [
    "set",
    "a.b[1].c=2,d\\.e={x,true}",
    [
      { path: ["a", "b", 1, "c"], value: 2 },
      { path: ["d.e"], value: ["x", true] },
    ],
  ],
  [
    "set-string",
    "a=1\\,2,b=true",
    [
      { path: ["a"], value: "1,2" },
      { path: ["b"], value: "true" },
    ],
  ],
])("--%s %s", (flag, argument, assignments) => {
  expect(assignmentsIn(argument, flag)).toEqual(assignments);
});
