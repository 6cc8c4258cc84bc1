// Makes of helm's error a verdict, and a message that holds no value: any of a chart's values may end up in a Secret.

import { NotBuilt } from "../deployer.js";
import { redact, scalarsIn } from "../redact.js";
import { documentsIn } from "../source-files.js";
import type { ChartCopy } from "./copy.js";

const ACTION = /\{\{[^{}]*\}\}/g;
/** The names of fields and of other templates, and what a chart's author has to say to its user. */
const FOR_THE_READER = /\.\w+|\b(?:required|fail|include|template|define)[\s(]+(?:printf )?"(?:[^"\\\n]|\\.)*"/g;
const FROM_VALUES = /^execution error|executing "|values don't meet[\s\S]*^- /m;
const NEVER_MENDED = /no template "|template "[^"]*" not defined|wrong number of args|not valid against metaschema/;

/** Of a file that does not parse, any part may be a value. */
export function valuesIn(text: string): string[] {
  return documentsIn(text).flatMap(({ value, problems, source }) =>
    problems.length > 0 ? source.text : scalarsIn(value),
  );
}

/** Whether the dot is still helm's own object at the end of this part of a template. */
function isAtTop(before: string): boolean {
  const open: string[] = [];
  for (const [, word = ""] of before.matchAll(/\{\{-?\s*(if|with|range|define|block|end)\b/g))
    word === "end" ? open.pop() : open.push(word);
  return open.every((word) => word === "if");
}

/** A template that fails on a field of helm's object other than .Values fails whatever the values are. */
function readsNoValue(error: string, texts: ChartCopy["texts"]): boolean {
  const steps = [...error.matchAll(/[^\s/]+(\/\S+):(\d+):(\d+):?\s+executing "[^"]*" at <([^>]*)>:/g)];
  const [, path = "", line, column, expression = ""] = steps.at(-1) ?? [];
  const field = /^\$?\.(\w+)[\w.]*$/.exec(expression)?.[1];
  if (!field || field === "Values" || field === "Subcharts") return false;
  const lines = ([...texts].find(([name]) => name.endsWith(path))?.[1] ?? "{{ with").split("\n").slice(0, Number(line));
  lines.push(lines.pop()?.slice(0, Number(column)) ?? "");
  return isAtTop(lines.join("\n")) || field === "values";
}

/** `secrets` are those that helm was given besides the chart. */
export function explainHelm(said: string, chart: ChartCopy, secrets: readonly string[] = []): NotBuilt {
  const error = said
    .slice(Math.max(0, said.search(/^Error: /m)))
    .replace(/^Error: /, "")
    .replace(/\s*Use --debug flag.*/s, "");
  const harmless = [...chart.texts].flatMap(([name, text]) => [
    name,
    text.match(ACTION)?.join().match(FOR_THE_READER)?.join(" ") ?? "",
  ]);
  const message = `helm says: ${redact(error, [...secrets, ...chart.secrets()], harmless).trim()}`;
  if (!FROM_VALUES.test(error) || NEVER_MENDED.test(error) || readsNoValue(error, chart.texts))
    return new NotBuilt("invalid", message);
  return new NotBuilt(
    "unchecked",
    `${message}; give it defaults, or pipe in the output of helm template with its values`,
  );
}
