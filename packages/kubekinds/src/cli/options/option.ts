/** One option of `kubekinds validate`. Its key in the table is its key in kubekinds.yaml; its flag is that in kebab case. */
export interface Option {
  /** A `list` may be repeated. So may a `map`, whose flag takes NAME=VALUE. */
  type: "boolean" | "string" | "list" | "map";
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
}

type Text<Row> = Row extends { choices: readonly (infer Choice)[] } ? Choice : string;

export type ValueOf<Row extends Option> = {
  boolean: boolean;
  string: Row extends { default: string } ? Text<Row> : Text<Row> | undefined;
  list: string[];
  map: Record<string, Row extends { booleans: true } ? boolean : string>;
}[Row["type"]];

export function flagOf(key: string): string {
  return key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

export function defaultOf(option: Option): unknown {
  return { boolean: false, string: option.default, list: [], map: {} }[option.type];
}
