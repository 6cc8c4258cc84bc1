// Go's own functions, Argo CD's, and those of Sprig that are common or that change a map. sprig.ts has the rest.

import { TemplateError } from "../../go-template/template-error.js";
import { documentsIn } from "../../source-files.js";
import {
  at,
  type Dict,
  describe,
  fromPlain,
  isCollection,
  isDict,
  isEmpty,
  isOfStrings,
  type Key,
  merged,
  ofStrings,
  print,
  put,
  sortedEntries,
  type Value,
} from "./values.js";

/** A letter for each parameter: string, integer, boolean, map, list or any. After the last, `*` repeats it. */
type Definition = [signature: string, run: (...args: never[]) => Value];

const TYPES: Record<string, [name: string, test: (value: Value) => boolean]> = {
  s: ["a string", (value) => typeof value === "string"],
  i: ["an integer", (value) => typeof value === "bigint"],
  b: ["a boolean", (value) => typeof value === "boolean"],
  m: ["a map of any values", (value) => value === undefined || (isDict(value) && !isOfStrings(value))],
  l: ["a list", Array.isArray],
};

function fail(message: string): never {
  throw new TemplateError(message);
}

export function checkArguments(name: string, signature: string, args: readonly Value[]): void {
  const letters = signature.replace("*", "");
  const isVariadic = letters !== signature;
  const least = letters.length - Number(isVariadic);
  if (isVariadic ? args.length < least : args.length !== least)
    fail(`${name} takes ${isVariadic ? "at least " : ""}${least}, and is given ${args.length} arguments`);
  for (const [index, value] of args.entries()) {
    const [wanted, test] = TYPES[letters[Math.min(index, letters.length - 1)] as string] ?? [];
    if (test?.(value) === false) fail(`argument ${index + 1} of ${name} is ${describe(value)}, and must be ${wanted}`);
  }
}

/** Go changes the case of each letter by itself, and never makes two of one. */
const lower = (text: string): string => text.replace(/./gsu, (letter) => [...letter.toLowerCase()][0] as string);

export function normalize(name: string): string {
  return lower(name)
    .replace(/[^a-z\d.-]/gu, "-")
    .slice(0, 253)
    .replace(/^[.-]+|[.-]+$/g, "");
}

function slugify(...args: Value[]): string {
  const name = args.length > 0 ? args.at(-1) : "";
  const [size = 50n, atWord = true] = args.slice(0, -1);
  checkArguments("slugify", "ibs", [size, atWord, name]);
  const limit = Number(size);
  const slug = normalize(name as string)
    .slice(0, atWord ? undefined : limit)
    .replace(/[.-]+/g, "-")
    .replace(/-$/, "");
  if (limit <= 0 || slug.length <= limit) return slug;
  const lastBreak = slug.lastIndexOf("-", limit);
  return slug.slice(0, lastBreak < 0 ? limit : lastBreak);
}

/** The first document, as Argo CD reads it: of a repeated key, the last value counts. Undefined if it does not parse. */
export function readYaml(text: string): unknown {
  const [document] = documentsIn(text);
  return document ? document.value : null;
}

export function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function fromYaml(text: string, empty: Value): Value {
  const value = fromPlain(readYaml(text));
  if (value === null) return empty;
  return describe(value) === describe(empty) ? value : fail(`the text is not the YAML of ${describe(empty)}`);
}

function toJson(value: Value): string {
  if (isDict(value)) return `{${sortedEntries(value).map(([key, item]) => `${toJson(key)}:${toJson(item)}`)}}`;
  if (Array.isArray(value)) return `[${value.map(toJson)}]`;
  const escaped = (sign: string): string => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return typeof value === "string"
    ? JSON.stringify(value).replace(/[<>&\u2028\u2029]/g, escaped)
    : String(value ?? null);
}

function checkComparable(a: Value, b: Value, isOrdered: boolean): void {
  if (typeof a !== typeof b || typeof a === "object" || (isOrdered && (a === undefined || typeof a === "boolean")))
    fail(`${describe(a)} cannot be compared with ${describe(b)}`);
}

function equals(a: Value, b: Value): boolean {
  if (a == null || b == null) return a == null && b == null;
  checkComparable(a, b, false);
  return a === b;
}

function ordered(test: (a: string, b: string) => boolean): Definition {
  const run = (a: string, b: string): boolean => {
    checkComparable(a, b, true);
    return test(a, b);
  };
  return ["aa", run];
}

function index(item: Value, key: Value): Value {
  if (isDict(item) && typeof key === "string") return item.get(key) ?? (isOfStrings(item) ? "" : null);
  const items = typeof item === "string" ? Buffer.from(item) : Array.isArray(item) && item;
  if (!items || typeof key !== "bigint") fail(`index cannot look up ${describe(key)} in ${describe(item)}`);
  if (key < 0 || key >= items.length) fail(`index ${key} is outside a list of ${items.length}`);
  return Array.isArray(items) ? items[Number(key)] : BigInt(items.readUInt8(Number(key)));
}

function dig(...args: Value[]): Value {
  const keys = args.slice(0, -2) as string[];
  let found = args.at(-1);
  for (const key of keys) {
    checkArguments("dig", "sm", [key, found ?? null]);
    if (!(found as Dict).has(key)) return args.at(-2);
    found = at(found, key);
  }
  return found;
}

function merging(overwrite: boolean): Definition {
  const run = (into: Dict = new Map(), ...others: (Dict | undefined)[]): Dict => {
    for (const other of others) for (const entry of merged(into, other ?? new Map(), overwrite)) into.set(...entry);
    return into;
  };
  return ["mm*", run];
}

function set(dict: Dict | undefined, key: Key, value: Value): Value {
  put(dict ?? fail("set is given no map"), key, value ?? null);
  return dict;
}

function length(value: Value): bigint {
  if (typeof value === "string") return BigInt(Buffer.byteLength(value));
  return isCollection(value)
    ? BigInt(isDict(value) ? value.size : value.length)
    : fail(`${describe(value)} has no length`);
}

function indent(width: bigint, text: string): string {
  const margin = width < 0 ? fail("an indent cannot be negative") : " ".repeat(Number(width));
  return margin + text.replaceAll("\n", `\n${margin}`);
}

const trunc = (size: bigint, text: string): string =>
  String(size < 0 ? Buffer.from(text).subarray(Number(size)) : Buffer.from(text).subarray(0, Number(size)));
const printed = (list: Value): string[] =>
  (Array.isArray(list) ? list : [list]).filter((item) => item != null).map(print);
const pairs = (...args: Value[]): [string, Value][] =>
  args.flatMap((key, place) =>
    place % 2 ? [] : [[print(key), place + 1 < args.length ? (args[place + 1] ?? null) : ""]],
  );

const DEFINITIONS: Record<string, Definition> = {
  not: ["a", isEmpty],
  len: ["a", length],
  index: [
    "aa*",
    (item: Value, ...keys: Value[]) => keys.reduce(index, item ?? fail("index is given nothing to look in")),
  ],
  eq: ["aaa*", (a: Value, ...others: Value[]) => others.some((b) => equals(a, b))],
  ne: ["aa", (a: Value, b: Value) => !equals(a, b)],
  lt: ordered((a, b) => a < b),
  le: ordered((a, b) => a <= b),
  gt: ordered((a, b) => a > b),
  ge: ordered((a, b) => a >= b),

  normalize: ["s", normalize],
  slugify: ["a*", slugify],
  fromYaml: ["s", (text: string) => fromYaml(text, new Map())],
  fromYamlArray: ["s", (text: string) => fromYaml(text, [])],

  default: ["aa*", (fallback: Value, given: Value) => (isEmpty(given) ? fallback : given)],
  empty: ["a", isEmpty],
  coalesce: ["a*", (...values: Value[]) => values.find((value) => !isEmpty(value))],
  ternary: ["aab", (yes: Value, no: Value, test: boolean) => (test ? yes : no)],
  fail: ["s", (message: string) => fail(`the template calls fail: ${message}`)],
  list: ["a*", (...items: Value[]) => items.map((item) => item ?? null)],
  dict: ["a*", (...args: Value[]) => new Map(pairs(...args))],
  get: ["ms", (dict: Dict | undefined, key: string) => (dict?.has(key) ? dict.get(key) : "")],
  hasKey: ["ms", (dict: Dict | undefined, key: string) => dict?.has(key) ?? false],
  set: ["msa", set],
  unset: ["ms", (dict: Dict | undefined, key: string) => (dict?.delete(key) ? dict : (dict ?? new Map()))],
  // Go gives them in any order, and a report should not change from run to run.
  keys: [
    "m*",
    (...dicts: (Dict | undefined)[]) => ofStrings(dicts.flatMap((dict) => [...(dict?.keys() ?? [])]).sort()),
  ],
  values: ["m", (dict: Dict = new Map()) => sortedEntries(dict).map(([, item]) => item)],
  dig: ["aaaa*", dig],
  merge: merging(false),
  mustMerge: merging(false),
  mergeOverwrite: merging(true),
  mustMergeOverwrite: merging(true),
  toString: ["a", print] as Definition,
  toJson: ["a", toJson],
  fromJson: ["s", (text: string) => fromPlain(readJson(text))],
  lower: ["s", lower],
  upper: ["s", (text: string) => text.replace(/[^ß]+/g, (part) => part.toUpperCase())],
  trim: ["s", (text: string) => text.trim()],
  trimPrefix: ["ss", (start: string, text: string) => (text.startsWith(start) ? text.slice(start.length) : text)],
  trimSuffix: ["ss", (end: string, text: string) => (end && text.endsWith(end) ? text.slice(0, -end.length) : text)],
  hasPrefix: ["ss", (start: string, text: string) => text.startsWith(start)],
  hasSuffix: ["ss", (end: string, text: string) => text.endsWith(end)],
  contains: ["ss", (part: string, text: string) => text.includes(part)],
  replace: ["sss", (old: string, by: string, text: string) => text.replaceAll(old, () => by)],
  trunc: ["is", trunc],
  indent: ["is", indent],
  nindent: ["is", (width: bigint, text: string) => `\n${indent(width, text)}`],
  splitList: ["ss", (separator: string, text: string) => ofStrings(separator ? text.split(separator) : [...text])],
  join: ["sa", (separator: string, list: Value) => printed(list).join(separator)],
  first: ["l", (list: Value[]) => list[0]],
  last: ["l", (list: Value[]) => list.at(-1)],
};

export const FUNCTIONS: ReadonlyMap<string, Definition> = new Map(Object.entries(DEFINITIONS));
