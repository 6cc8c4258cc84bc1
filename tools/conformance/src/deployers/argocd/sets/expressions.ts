// Go template actions over a set's parameters. Many mix types carelessly, as people do: the controller says which work.
import type { Random } from "../../../explore/random.js";

/** What a generator gives. Paths are dotted, as without goTemplate. */
export interface Parameters {
  /** Together they tell one Application from another. */
  identity: string[];
  /** Those that every set of parameters has, as a string. */
  texts: string[];
  /** Those that may be missing, or of any type. */
  others: string[];
}

export const one = <T>(random: Random, ...items: T[]): T => random.pick(items) as T;

/** A parameter's Go path: `path` is `.path.path` there, and `path[1]` one of its segments. */
export function goField(name: string): string {
  const [, folder, segment] = /^(.*path)\[(\d)\]$/.exec(name) ?? [];
  if (folder) return `(index .${folder}.segments ${segment})`;
  const [, map, key] = /^(.*\.(?:labels|annotations))\.(.*[-/].*)$/.exec(name) ?? [];
  return map ? `(index .${map} "${key}")` : `.${name}${/(?:^|\.)path$/.test(name) ? ".path" : ""}`;
}

const OF_TEXT = [
  ...["lower", "upper", "title", "trim", "normalize", "slugify", "slugify 7", "slugify 6 false", "quote", "squote"],
  ...["trunc 4", "trunc -3", 'trimPrefix "a"', 'trimSuffix "d"', 'trimAll "aw"', 'replace "-" "_"', "b64enc"],
  ...["sha256sum | trunc 8", "kebabcase", "snakecase", "camelcase", "base", "dir", "ext", "nospace", "repeat 2"],
  ...["substr 1 3", "abbrev 5", "indent 2", "nindent 1", 'splitList "-" | first', 'splitList "/" | last', "urlquery"],
  ...['splitList "e" | join "+"', 'splitList "" | uniq | sortAlpha | toJson', 'printf "%s-x"', 'printf "%5.3s|"'],
  ...['printf "%q"', 'default "none"', "len | toString", 'regexFind "[a-m]+"', "toJson", "toYaml", "print 1 2"],
  ...['contains "e" | ternary "y" "n"', 'hasPrefix "w" | toString', 'hasSuffix "b" | not | print', 'cat "a"', "html"],
];
const OF_ANY = [
  ...["toJson", "toYaml", "toString", "quote", 'default "d"', "default 3", "empty", "not", "toPrettyJson", "kindOf"],
  ...['printf "%v"', 'printf "%d"', "int", "add 1", 'join ","', "toJson | fromJson", "list | compact", 'eq "x"'],
  ...['coalesce "" 0', "list 1 | last", 'dict "k" | toYaml | fromYaml', "toStrings", "typeOf", 'and "a"', 'or ""'],
];
const RISKY = ["len", "lower", "first", "keys | sortAlpha", "eq 2", "eq 2.0", "lt 1.5", "trunc 2", "normalize"];

function text(random: Random, parameters: Parameters): string {
  const field = goField(one(random, ...parameters.texts));
  return [field, ...Array.from({ length: random.below(3) }, () => one(random, ...OF_TEXT))].join(" | ");
}

export function goAction(random: Random, parameters: Parameters, isStrict: boolean): string {
  const names =
    isStrict && random.chance(0.95) ? parameters.texts : [...parameters.others, ...parameters.texts.slice(0, 1)];
  const name = one(random, ...names);
  const [any, a, b] = [goField(name), text(random, parameters), text(random, parameters)];
  const optional = one(random, ...parameters.others, "absent");
  const [top = "", below = "k"] = optional.replace(/\[.*/, "").split(".");
  return one(
    random,
    ...Array<string>(4).fill(`{{ ${a} }}`),
    ...Array<string>(3).fill(`{{ ${any} | ${one(random, ...OF_ANY)} }}`),
    `{{${any}}}`,
    random.chance(0.25) ? `{{ ${any} | ${one(random, ...RISKY)} }}` : `{{ ${b} }}`,
    `x {{- ${a} -}} y {{- /* a note */}} z`,
    `{{ if ${any} }}set{{ else if eq (${a}) "web" "api" }}known{{ else }}other{{ end }}`,
    `{{ if and (ne (${a}) "web") (or (lt (${a}) (${b})) (not ${any})) }}1{{ end }}`,
    `{{ with ${any} }}{{ . }}{{ else with ${a} }}{{ . }}/{{ len $ | lt 0 }}{{ end }}`,
    `{{ $v := ${a} }}{{ if gt (len $v) 3 }}{{ $v = ${b} }}{{ end }}{{ $v }}`,
    `{{ range $i, $c := splitList "" (${a}) }}{{ if eq $i 1 }}{{ continue }}{{ end }}{{ if ge $i 3 }}{{ break }}{{ end }}{{ $i }}{{ $c }}{{ end }}`,
    `{{ range $k, $v := dict "z" (${a}) "b" ${any} }}{{ $k }}={{ $v }};{{ end }}{{ range until 2 }}{{ . }}{{ end }}`,
    `{{ range index . "${one(random, "tags", "clusters", "none")}" }}{{ kindOf . }},{{ else }}none{{ end }}`,
    `{{ index . "${top}" }}`,
    `{{ get . "${top}" }}|{{ hasKey . "${top}" }}`,
    `{{ dig ${random.chance(0.3) ? `"${top}" "${below}"` : `"${top}"`} "fallback" . }}`,
    `{{ ${one(random, "merge", "mergeOverwrite")} (dict "a" "" "m" (dict "x" 1 "y" 0)) (dict "a" (${a}) "m" (dict "y" ${any} "x" 2)) | toJson }}`,
    `{{ $d := dict "a" 1 }}{{ $_ := set $d "b" (${a}) }}{{ $_ = unset $d "a" }}{{ $d }}`,
    `{{ printf "%s.%s" (${a}) (${b}) }}`,
    `{{ regexReplaceAll "[aeiou]\\\\w" (${a}) "\${0}!" }}`,
    `{{ define "pair" }}<{{ . }}>{{ end }}{{ template "pair" (${a}) }}`,
    `{{ "{{" }}{{ \`}}\` }}{{ 1e7 }}{{ 0x1f }}{{ -2.50 }}{{ 'a' }}{{ "\\t\\u00e9" }}`,
    `{{ (fromYaml "a: [1, {b: yes}]").a }}{{ fromYamlArray "[1.0, ~]" }}`,
    `{{ omit . "path" "clusters" | keys | sortAlpha | join "," }}`,
    `{{ pick . "${top}" | toYaml }}`,
  );
}

export const BROKEN_ACTIONS: string[] = [
  ...["{{ name }}", "{{ .name", "{{ if .name }}a", "{{ end }}", "{{ .my-key }}", '{{ env "HOME" }}', "{{ $v }}"],
  ...['{{ include "a" . }}', '{{ required "a" 1 }}', '{{ tpl "a" . }}', '{{ lookup "v1" "Secret" "" "" }}', "{{ }}"],
  ...['{{ trunc "a" 3 }}', "{{ lower }}", '{{ regexFind "\\d" "1" }}', '{{ fail "no" }}', "{{ div 1 0 }}", "{{ nil }}"],
  ...["{{ index (list 1) 4 }}", '{{ "a" "b" }}', '{{ range "a" }}{{ end }}', '{{ mustRegexFind "(" "a" }}'],
];
