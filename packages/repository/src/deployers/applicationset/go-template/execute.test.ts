// Each result is the one that Argo CD's controller gives.
import { expect, test } from "vitest";
import { GoTemplates } from "./execute.js";
import { fromPlain, ofStrings } from "./values.js";

async function render(text, missingKey) {
  const parameters = fromPlain({
    name: "search-index.Web",
    n: 2,
    big: 12345678,
    nul: null,
    l: ["b", 1],
    m: { k: "v" },
  });
  parameters.set("values", ofStrings(new Map([["a", "b"]])));
  const { pieces } = await new GoTemplates(missingKey).render(text, parameters);
  return pieces.map((piece) => piece.text).join("");
}

test.each([
  ["{{ .absent }} {{ .absent.x }} {{ .nul }} {{ (.nul).x }}", "<no value> <no value> <no value> <no value>"],
  ["{{ .n }} {{ .big }} {{ .l }} {{ .m }}", "2 1.2345678e+07 [b 1] map[k:v]"],
  ["{{ 0x1p4 }} {{ -0x1.8p-1 }}", "16 -0.75"],
  ["a {{- .n -}} b {{- /* c */}} {{-3}}", "a2b -3"],
  ["{{ 1_000 }} {{ 017 }} {{ 0x1f }} {{ 1.0 }} {{ 'a' }} {{ `}}` }}", "1000 15 31 1 97 }}"],
  [
    '{{ normalize .name }} {{ slugify .name }} {{ slugify 7 .name }} {{ slugify 3 false "a.b-c" }}',
    "search-index.web search-index-web search a-b",
  ],
  ['{{ index .values "z" }}|{{ index . "z" }}|{{ index .l 1 }}|{{ get . "z" }}', "|<no value>|1|"],
  ['{{ dig "m" "k" "no" . }} {{ dig "m" "z" "no" . }} {{ .absent | default "d" }}', "v no d"],
  ['{{ if eq .absent "a" }}1{{ else if eq .n 2.0 }}2{{ else }}3{{ end }}', "2"],
  ["{{ with .nul }}1{{ else with .m }}{{ .k }}{{ $.n }}{{ end }}", "v2"],
  [
    "{{ range $i, $e := .l }}{{ if $i }}{{ break }}{{ end }}{{ $e }}{{ end }}{{ range .nul }}{{ else }}-{{ end }}",
    "b-",
  ],
  ['{{ $a := 1 }}{{ if 1 }}{{ $a = 2 }}{{ $a := 3 }}{{ end }}{{ $a }}{{ and 0 (fail "x") }}', "20"],
  ['{{ define "a" }}[{{ . }}]{{ end }}{{ template "a" .n }}{{ block "b" 1 }}{{ . }}{{ end }}', "[2]1"],
  [
    '{{ merge (dict "k" "" "m" (dict "a" 1)) (dict "k" "<" "m" (dict "a" 2 "b" 3)) | toJson }}',
    '{"k":"\\u003c","m":{"a":1,"b":3}}',
  ],
  ['{{ keys (dict "b" 1 "a" 2) .m }} {{ values (dict "b" 1 "a" 2) }} {{ index "é" 1 }}', "[a b k] [2 1] 169"],
  ['{{ printf "%s-%s" .m.k "w" | quote }}', '"v-w"'],
])("%s", async (text, result) => {
  expect(await render(text)).toBe(result);
});

test.each([
  ["{{ name }}", "no function name"],
  ['{{ if false }}{{ env "HOME" }}{{ end }}', "no function env"],
  ['{{ lookup "v1" "Secret" "" "" }}', "no function lookup"],
  ['{{ getHostByName "example.test" }}', "no function getHostByName"],
  ["{{ .my-key }}", "with index"],
  ["{{ if .n }}", "{{end}} is missing"],
  ["{{ with $a := 1 }}{{ end }}{{ $a }}", "$a is not declared"],
  ['{{ "\\d" }}', "no escape"],
  ["{{/* a */ }} b */}}", "out of place"],
  ["{{ 09 }}", "malformed"],
  ["{{ .nul.x }}", "cannot be read"],
  ["{{ eq .n 2 }}", "cannot be compared"],
  ["{{ lower .n }}", "must be a string"],
  ['{{ hasKey .values "a" }}', "a map of strings"],
  ["{{ index .l 2 }}", "outside a list"],
  ["{{ range $i, $e := 3 }}{{ end }}", "one variable"],
])("%s is refused", async (text, message) => {
  await expect(render(text)).rejects.toMatchObject({ message: expect.stringContaining(message), isUnknown: false });
});

test("missingkey says what a missing key is", async () => {
  expect(await render("{{ .values.z }}|{{ .z }}", "zero")).toBe("|<no value>");
  await expect(render("{{ .z.y }}", "zero")).rejects.toThrow("cannot be read");
  await expect(render('{{ .nmae | default "a" }}', "error")).rejects.toThrow('did you mean "name"?');
});

test.each([
  "{{ now }}",
  '{{ $s := indent 1000000 "" }}{{ range 100000 }}{{ index $s 0 }}{{ end }}',
  '{{ $s := indent 1000000 "" }}{{ range 100000 }}{{ len $s }}{{ end }}',
  '{{ $s := indent 1000000 "" }}{{ range 100 }}{{ $s }}{{ end }}',
  '{{ $l := splitList "" (indent 100000 "") }}{{ range 100000 }}{{ range $l }}{{ break }}{{ end }}{{ end }}',
  '{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}',
  "{{ until 2000000000 }}",
  '{{ repeat 2000000000 "ab" }}',
  "{{ range 9000 }}{{ range 9000 }}{{ $_ := toJson $ }}{{ end }}{{ end }}",
  "{{ $a := list }}{{ range 60 }}{{ $a = list $a $a }}{{ end }}",
])("the result of %s is unknown", async (text) => {
  await expect(render(text)).rejects.toMatchObject({ isUnknown: true });
});
