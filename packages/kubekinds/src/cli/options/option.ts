import { didYouMean, nearest } from "@kubekinds/runtime/internal";
import { CODES } from "../../pipeline/codes.js";
import { type IgnoreRule, RULE_KEYS } from "../../pipeline/ignores/rules.js";

/** One option of `kubekinds validate`. Its key in the table is its key in kubekinds.yaml; its flag is that in kebab case. */
export interface Option {
  /** A `list` may be repeated. So may a `map`, whose flag takes NAME=VALUE, and `rules`, which are ignores. */
  type: "boolean" | "string" | "list" | "map" | "rules";
  help: string;
  /** What --help calls the value, such as PATH. */
  value?: string;
  short?: string;
  /** The values that a string may have, or each item of a list that is only a flag. */
  choices?: readonly string[];
  default?: string;
  /** One flag may hold several items of a list or a map, with commas between them. */
  commas?: boolean;
  /** The values of a map are true or false, and not text. */
  booleans?: boolean;
  /** In kubekinds.yaml, the value is relative to that file, unless it is a URL. */
  path?: boolean;
  /** The values that are not paths after all. */
  keywords?: readonly string[];
  /** The value is a glob. With no slash in it, it matches at any depth. */
  glob?: boolean;
  /** Flags add to the list in kubekinds.yaml, and do not replace it. */
  adds?: boolean;
  /** A switch that a repository's own kubekinds.yaml cannot turn on. */
  permits?: boolean;
  /** It has no key in kubekinds.yaml. */
  flagOnly?: boolean;
}

type Text<Row> = Row extends { choices: readonly (infer Choice)[] } ? Choice : string;

export type ValueOf<Row extends Option> = {
  boolean: boolean;
  string: Row extends { default: string } ? Text<Row> : Text<Row> | undefined;
  list: string[];
  rules: IgnoreRule[];
  map: Record<string, Row extends { booleans: true } ? boolean : string>;
}[Row["type"]];

export function flagOf(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

export function isRepeatable({ type }: Option): boolean {
  return type !== "boolean" && type !== "string";
}

export function anchorGlob(pattern: string): string {
  return /\/./.test(pattern) ? pattern : `**/${pattern}`;
}

export function defaultOf(option: Option): unknown {
  return { boolean: false, string: option.default, list: [], rules: [], map: {} }[option.type];
}

export const CONFIG_FILE = "kubekinds.yaml";
export const CONFIG_FORMAT = 1;

/** What is wrong with an ignore, if anything. A slip there would otherwise accept too much, or nothing. */
export function faultOfRule(rule: Record<string, string>): string | undefined {
  const keys = [...RULE_KEYS, "reason"];
  const wrong = Object.keys(rule).find((key) => !keys.includes(key));
  if (wrong !== undefined) {
    return `an ignore has no key "${wrong}"${didYouMean(nearest(wrong, keys)) || `; it takes ${keys.join(", ")}`}`;
  }
  if (!RULE_KEYS.some((key) => key in rule)) return `an ignore needs at least one of ${RULE_KEYS.join(", ")}`;
  const codes = Object.keys(CODES);
  if (rule.code === undefined || codes.includes(rule.code)) return undefined;
  return `there is no code "${rule.code}"${didYouMean(nearest(rule.code, codes)) || `; there are ${codes.join(", ")}`}`;
}
