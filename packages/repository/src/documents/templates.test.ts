import { expect, test } from "vitest";
import { configMap, validateJson } from "../../../kubekinds/test/run-cli.js";

const BROKEN = "data:\n  a: b\n c: d\n";

test.each([
  ["a Helm value", configMap("a", "data:\n  a: {{ .Values.a }}\n"), "skipped"],
  ["a Helm condition", `{{- if .Values.on }}\n${configMap("a")}{{- end }}\n`, "skipped"],
  ["a Helm block", configMap("a", "data:\n  {{- toYaml .Values.a | nindent 2 }}\n  b: c\n"), "skipped"],
  ["a Jinja loop", configMap("a", "data:\n{% for a in b %}\n  {{ a }}: c\n{% endfor %}\n"), "skipped"],
  ["a ytt value", configMap("a", "data:\n  a: #@ data.values.a\n"), "skipped"],
  ["a ytt overlay", `#@overlay/match by=overlay.all\n---\napiVersion: v1\nkind: Service\n`, "skipped"],
  ["a ytt import", `#@ load("@ytt:data", "data")\r\n${configMap("A")}`, "skipped"],
  ["a fault, and Helm in a comment", `# from {{ .Values.a }}\n${configMap("a", BROKEN)}`, "invalid"],
  ["a fault, and Helm in a string", configMap("a", `x: "{{ .Values.a }}"\n${BROKEN}`), "invalid"],
  ["a fault, and Jinja in a block", configMap("a", `x: |\n  {% if a %}\n${BROKEN}`), "invalid"],
  ["ytt in a block", configMap("A", "data:\n  a: |\n    #@ load('b')\n    c: #@ d\n"), "invalid"],
  ["a comment that names a team", `#@ops ask before changing\n#@ platform team\n${configMap("A")}`, "invalid"],
])("a file with %s", async (_, text, status) => {
  const { resources } = await validateJson(["."], { "a.yaml": text, "b.yaml": configMap("b") });
  expect(resources.filter(({ file }) => file === "a.yaml")).toMatchObject([{ status }]);
});

test("under --render, a template of a manifest is unchecked, and one of other settings is not", async () => {
  const files = {
    "a.yaml": configMap("a", "data:\n  a: #@ data.values.a\n"),
    "b.yaml": configMap("b"),
    "values.yaml": "#@data/values\n---\na: b\n",
  };
  const { status, resources } = await validateJson(["--render", "."], files);
  expect([status, resources.filter(({ issues }) => issues.length > 0)]).toMatchObject([
    1,
    [{ file: "a.yaml", issues: [{ code: "unchecked" }] }],
  ]);
});
