// With no cluster, helm's .Capabilities has every API version that helm was built with, `lookup` finds nothing, and the
// revision is 1. With a cluster, helm refuses every kind that it lacks. So helm gets none, and the actions that would ask
// one are rewritten in its copy of the chart. Every line keeps its number.
import { isObject } from "@kubekinds/runtime/internal";

/** In --api-versions, it parts helm's own list from the cluster's. */
export const FIRST_SERVED = "kubekinds";
export const HELPERS_FILE = "templates/_kubekinds.tpl";

const ACTION_START = /\{\{(?:-\s)?(\/\*[\s\S]*?(?:\*\/|$))?/g;
const TOKEN = /(?:\s-)?\}\}|"(?:[^"\\\n]|\\.)*"?|`[^`]*`?|'(?:[^'\\\n]|\\.)*'?|[$.\p{L}\d_]+|[\s\S]/uy;
/** A template can give only text, so the helper puts what it finds into a dict. */
const AFTER_LOOKUP = ' | dict "found" ($kubekinds := dict) "asked" | include "kubekinds.lookup" | get $kubekinds';
/** A field of that name may be missing, or be one of the chart's own. The helper leaves those as they are. */
const AROUND_VERSIONS = ['(get ($kubekindsOf := dict "" ', ') (include "kubekinds.served" $kubekindsOf))'] as const;
const AROUND_REVISION = ["(int (add1 ", "))"] as const;
const IN_LOOKUP = /include "kubekinds\.lookup">:[\s\S]*?executing "kubekinds\.lookup" at <[^>]*/;

/** A template as texts and actions, each of which is a list of tokens. Joined again, they are the template. */
function* partsOf(template: string): Generator<string | string[]> {
  for (let at = 0; at < template.length; ) {
    ACTION_START.lastIndex = at;
    const start = ACTION_START.exec(template);
    const end = start ? ACTION_START.lastIndex : template.length;
    yield template.slice(at, end);
    const tokens: string[] = [];
    for (at = end; at < template.length && !/^(?:\s-)?\}\}/.test(tokens.at(-1) ?? ""); at = TOKEN.lastIndex) {
      TOKEN.lastIndex = at;
      tokens.push(TOKEN.exec(template)?.[0] ?? "");
    }
    yield tokens;
  }
}

/** The actions of a template, each as its words, texts and signs. */
export function actionsOf(template: string): string[][] {
  return [...partsOf(template)].flatMap((part) => (Array.isArray(part) ? [part.filter((token) => token.trim())] : []));
}

function rewriteAction(tokens: readonly string[], isUpgrade: boolean): string {
  const written: string[] = [];
  /** For each parenthesis that is open, and for the action itself. */
  const pipelines = [{ start: 0, isInLookup: false }];
  let lastGroup = 0;
  for (const [index, token] of tokens.entries()) {
    const pipeline = pipelines.at(-1) ?? { start: 0, isInLookup: false };
    if (pipeline.isInLookup && (token === "|" || token === ")" || index === tokens.length - 1)) {
      written.push(AFTER_LOOKUP);
      pipeline.isInLookup = false;
    }
    if (token === "(") pipelines.push({ start: written.length, isInLookup: false });
    if (token === ")") lastGroup = pipelines.pop()?.start ?? 0;
    if (token === "lookup") pipeline.isInLookup = true;
    const field =
      /^[$.]/.test(token) && !token.includes(".Values.") && /\.(?:APIVersions|Release\.Revision)\b/.exec(token);
    if (!field) {
      written.push(token === "lookup" ? "list" : token);
      continue;
    }
    const end = field.index + field[0].length;
    const operand = (tokens[index - 1] === ")" ? written.splice(lastGroup).join("") : "") + token.slice(0, end);
    const [before, after] = field[0] === ".APIVersions" ? AROUND_VERSIONS : isUpgrade ? AROUND_REVISION : ["", ""];
    written.push(before, operand, after, token.slice(end));
  }
  return written.join("");
}

export function rewriteActions(template: string, isUpgrade: boolean): string {
  return Array.from(partsOf(template), (part) => (Array.isArray(part) ? rewriteAction(part, isUpgrade) : part)).join(
    "",
  );
}

/** Whether `lookup` refused its arguments, which no object of the cluster would mend. */
export const isBadLookup = (error: string): boolean => error.includes("<lookup>");

/** Helm's error, with the actions that it quotes as the chart has them. */
export function asWritten(error: string): string {
  const plain = error
    .replace(IN_LOOKUP, "lookup")
    .replaceAll("<$kubekinds>", "<(lookup …)>")
    .replaceAll("<$kubekindsOf>", "<.Capabilities.APIVersions>");
  return [AFTER_LOOKUP, ...AROUND_VERSIONS].reduce((text, added) => text.replaceAll(added, ""), plain);
}

/** As an expression of a template. Helm's own fromJson would make floats of the whole numbers. */
function expressionOf(value: unknown): string {
  if (Array.isArray(value)) return `(list ${value.map(expressionOf).join(" ")})`;
  if (isObject(value)) return `(dict ${Object.entries(value).flat().map(expressionOf).join(" ")})`;
  if (typeof value === "string") return JSON.stringify(Buffer.from(value).toString());
  if (typeof value === "number" && !Number.isSafeInteger(value))
    return Number.isFinite(value) ? value.toExponential() : "0";
  return String(value ?? "nil");
}

/** What rewritten actions call. An object with no namespace is found in any. `trim` refuses what is no text, as `lookup` does. */
export function helpersFor(objects: readonly unknown[]): string {
  return `{{ define "kubekinds.served" }}{{ $all := get . "" }}{{ if kindIs "slice" $all }}{{ range $at, $version := $all }}
{{- if eq (toString $version) "${FIRST_SERVED}" }}{{ $_ := set $ "" (slice $all (add1 $at)) }}{{ end }}{{ end }}{{ end }}{{ end }}
{{ define "kubekinds.lookup" }}
{{- if ne (len .asked) 4 }}{{ fail "wrong number of args for lookup" }}{{ end }}{{ range .asked }}{{ $_ := trim . }}{{ end }}
{{- $version := index .asked 0 }}{{ $kind := index .asked 1 }}{{ $namespace := index .asked 2 }}{{ $name := index .asked 3 }}
{{- $items := list }}
{{- range ${expressionOf(objects)} }}{{ $in := .metadata.namespace }}
{{- if and (eq .kind $kind) (eq (dir .apiVersion) (dir $version)) (has $name (list "" .metadata.name)) (or (not $in) (has $namespace (list "" $in))) }}
{{- $items = append $items . }}{{ end }}{{ end }}
{{- $list := dict "apiVersion" $version "kind" (print $kind "List") "metadata" (dict) "items" $items }}
{{- $_ := set .found "" (ternary $list (first $items | default (dict)) (eq $name "")) }}{{ end }}`;
}
