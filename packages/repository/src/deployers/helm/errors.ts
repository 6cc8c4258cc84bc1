// Makes of helm's error a verdict, a place, and a message that holds no value: any value may end up in a Secret.
import type { Path } from "@kubekinds/yaml/internal";
import { mayHoldSecret } from "../../documents/secrets/detect.js";
import { redact, scalarsIn } from "../redact.js";
import { documentsIn } from "../source-files.js";
import { actionsOf, asWritten, isBadLookup } from "./actions.js";
import { type Chart, TEMPLATE } from "./chart.js";

const ACTION = /\{\{[^{}]*\}\}/g;
/** The names of fields and of other templates, and what a chart's author has to say to its user. */
const FOR_THE_READER = /\.\w+|\b(?:required|fail|include|template|define)[\s(]+(?:printf )?"(?:[^"\\\n]|\\.)*"/g;
const FROM_VALUES = /^execution error|executing "|values don't meet[\s\S]*^- /m;
const NEVER_MENDED =
  /no template "|template "[^"]*" not defined|wrong number of args|not valid against metaschema|lacks the version that/;
const FRAME = /([^\s(]+\/templates\/[^\s:]+)(?::(\d+)(?::(\d+))?)?/g;
/** A line of helm's report on a schema, and of that of helm before 3.18. */
const VIOLATION = /^( *)- (?:at '(.*?)'|(\S+)): (.*)|^([^\s-]\S*):$/gm;

/** The words of helm's report on a schema. */
const OF_SCHEMAS = "additional allOf anyOf array boolean enum matched maximum minimum none one oneOf validation";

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

/** What a values schema refuses. `isAboutKey`: the path ends in a key that is lacking, or is not allowed. */
export interface Violation {
  path: Path;
  isAboutKey: boolean;
  /** It is one of several reasons why a value fits none of the forms that it may have. */
  isInChoice: boolean;
}

export class HelmError {
  readonly said: string;
  /** The templates on the way to the fault, each by its path among the chart's files. */
  readonly frames: { path: string; line: number; column: number }[];

  /** `templateOf` gives that path for helm's name of a template. */
  constructor(
    stderr: string,
    private readonly chart: Chart,
    templateOf: (name: string) => string,
  ) {
    this.said = asWritten(stderr.slice(Math.max(0, stderr.search(/^Error: /m))))
      .replace(/^Error: /, "")
      .replace(/\s*Use --debug flag.*/s, "");
    this.frames = [...this.said.matchAll(FRAME)]
      .map(([, name = "", line = 0, column = 0]) => ({ path: templateOf(name), line: +line, column: +column }))
      .filter(({ path }) => chart.texts.has(path));
  }

  /** Whether other values might mend it. */
  get isFromValues(): boolean {
    return FROM_VALUES.test(this.said) && !NEVER_MENDED.test(this.said) && !this.#readsNoValue();
  }

  /** `scopeOf` gives the keys that lead to a subchart's values. */
  violations(scopeOf: (chart: string) => Path): Violation[] {
    const found: Violation[] = [];
    let [scope, choice]: [Path, number] = [[], Infinity];
    const lines = this.said.startsWith("values don't meet") ? this.said.matchAll(VIOLATION) : [];
    for (const [, indent = "", pointer, dotted, text = "", chart] of lines) {
      if (chart) scope = scopeOf(chart);
      if (indent.length <= choice) choice = Infinity;
      if (chart || /^(?:validation|'?allOf'?) failed/.test(text)) continue;
      const keys = pointer?.split("/").slice(1) ?? dotted?.replace("(root)", "").split(".").filter(Boolean) ?? [];
      const key = /^(?:additional|missing) propert\w+ '?([^' ]+)/i.exec(text)?.[1];
      const path = [...scope, ...keys.map((each) => each.replaceAll("~1", "/").replaceAll("~0", "~"))];
      found.push({ path: key ? [...path, key] : path, isAboutKey: !!key, isInChoice: choice < Infinity });
      choice = Math.min(choice, indent.length);
    }
    return found;
  }

  /** The paths of the values that the failing line reads, from the values of its own chart. */
  valuesRead(): Path[] {
    const { path = "", line = 0 } = this.frames.at(-1) ?? {};
    const lines = this.chart.texts.get(path)?.split("\n") ?? [];
    // A `fail` often has its condition on the line before.
    const text = [lines[line - 1], /\bfail\b/.test(lines[line - 1] ?? "") ? lines[line - 2] : ""].join(" ");
    return Array.from(text.matchAll(/\.Values\.([\w.]+)/g), ([, keys = ""]) => keys.split("."));
  }

  /** Whether the failing template calls `lookup`, by itself or through one that it includes. */
  followsLookup(): boolean {
    if (isBadLookup(this.said)) return false;
    const bodies = new Map<string, string[]>();
    for (const [path, text] of this.chart.texts) {
      let body: string[] = [];
      bodies.set(path, body);
      for (const tokens of TEMPLATE.test(path) ? actionsOf(text) : []) {
        if (tokens[0] === "define" && /\/_[^/]*$/.test(path)) {
          body = [];
          bodies.set(tokens[1] ?? "", body);
        }
        for (const token of tokens) body.push(token);
      }
    }
    // The set grows as names are found.
    const reached = new Set(this.frames.slice(0, 1).map(({ path }) => path));
    for (const name of reached) for (const token of bodies.get(name) ?? []) if (token[0] === '"') reached.add(token);
    return [...reached].some((name) => bodies.get(name)?.includes("lookup"));
  }

  /** `given` are the values that helm had besides the chart's own, and `keys` the names of values. */
  message(given: readonly string[], keys: readonly string[]): string {
    const texts = [...this.chart.texts];
    // A Secret's template may have some values of its own, or read them from files.
    const written = texts.flatMap(([path, text]) =>
      /(?:^|\/)values\.yaml$/.test(path) ? valuesIn(text) : TEMPLATE.test(path) && mayHoldSecret(text) ? text : [],
    );
    const files = written.some((text) => text.includes(".Files")) ? texts : [];
    const data = files.flatMap(([path, text]) =>
      TEMPLATE.test(path) || /(?:Chart|values)\.\w/.test(path) ? [] : text,
    );
    const harmless = texts.flatMap(([path, text]) =>
      TEMPLATE.test(path) ? [path, text.match(ACTION)?.join().match(FOR_THE_READER)?.join(" ") ?? ""] : [],
    );
    const shown = [...harmless, ...keys, OF_SCHEMAS, this.chart.name ?? ""];
    return `helm says: ${redact(this.said, [...given, ...written, ...data], shown).trim()}`;
  }

  /** A template that fails on a field of helm's object other than .Values fails whatever the values are. */
  #readsNoValue(): boolean {
    const expression = [...this.said.matchAll(/executing "[^"]*" at <([^>]*)>:/g)].at(-1)?.[1];
    const field = /^\$?\.(\w+)[\w.]*$/.exec(expression ?? "")?.[1];
    if (!field || field === "Values" || field === "Subcharts") return false;
    const { path = "", line = 1, column } = this.frames.at(-1) ?? {};
    const lines = (this.chart.texts.get(path) ?? "{{ with").split("\n").slice(0, line);
    lines.push(lines.pop()?.slice(0, column) ?? "");
    return isAtTop(lines.join("\n")) || field === "values";
  }
}
