import type { IgnoreRule } from "../../pipeline/ignores/rules.js";

/** One option of `kubekinds validate`. Its key in the table is its key in kubekinds.yaml; its flag is that in kebab case. */
export interface Option {
  /** A `list` may be repeated. So may a `map`, whose flag takes NAME=VALUE, and `rules`, which are ignores. */
  type: "boolean" | "string" | "list" | "map" | "rules";
  help: string;
  /** What --help calls the value, such as PATH. */
  value?: string;
  short?: string;
  /** The values that a string may have. */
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
