// Checks that the rules of many types share. Generated code calls the first three for a field's constraints.
import type { FeatureGate } from "./feature-gates.js";
import { FIELDS, FULL } from "./levels.js";
import type { Fields } from "./plain.js";
import { type Report, segmentsOf } from "./report.js";
import type { Path, RuleContext } from "./rule-context.js";
import { notAllowed } from "./shape/constraints.js";

type Maybe<T> = T | null | undefined;

/** Extends a path by segments that are taken as they are. */
export function below(path: Path, ...segments: (string | number)[]): Path {
  return [...segmentsOf(path), ...segments];
}

/** Generated code calls some of these helpers at any level, whereas a rule only runs at the level that it needs. */
function levelOf(context: RuleContext): number {
  return (context as Report).level;
}

/** Checks a number against its bounds, if it is set. */
export function inRange(value: Maybe<number>, context: RuleContext, min?: number, max?: number, path: Path = ""): true {
  if (value == null || levelOf(context) < FIELDS) return true;
  const isLow = min !== undefined && value < min;
  if (isLow || (max !== undefined && value > max)) {
    const expected =
      max === undefined ? `at least ${min}` : min === undefined ? `at most ${max}` : `from ${min} to ${max}`;
    context.rule(isLow ? "minimum" : "maximum", { limit: (isLow ? min : max) as number });
    context.invalid(path, value, `be ${expected}`, "range");
  }
  return true;
}

/** The length in UTF-8, which is what the server's limits count. */
export function byteLength(text: string): number {
  return /[\u0080-\uffff]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}

/** Limits a string's bytes, or the entries of a list or map. */
export function maxSize(value: Maybe<string | object>, context: RuleContext, max: number, path: Path = ""): true {
  if (value == null || levelOf(context) < FIELDS) return true;
  const isText = typeof value === "string";
  if (isText && value.length * 3 <= max) return true;
  const size = isText ? byteLength(value) : (Array.isArray(value) ? value : Object.keys(value)).length;
  sizeWithin(size, context, max, isText ? "bytes" : "entries", path);
  return true;
}

/** For a size that the rule has worked out itself. */
export function sizeWithin(size: number, context: RuleContext, limit: number, unit: string, path: Path = ""): void {
  if (size > limit)
    context.rule("maxSize", { limit }).error("too-long", path, `has ${size} ${unit}, but may have at most ${limit}`);
}

/** Up to this length, comparing every pair of a list's items is quicker than filling a Set. */
export const SHORT_LIST = 12;

function hasEqualPair(items: readonly unknown[], field?: string): boolean {
  const values = field ? items.map((item) => (item as Fields)[field]) : items;
  for (let index = 1; index < values.length; index++) if (values.indexOf(values[index]) < index) return true;
  return false;
}

/** Refuses equal items or, given a field, items that have the same value in it. Items without the field pass. */
export function unique(items: Maybe<readonly unknown[]>, context: RuleContext, field?: string, path: Path = ""): true {
  if (!items || items.length < 2 || levelOf(context) !== FULL) return true;
  if (items.length <= SHORT_LIST && !hasEqualPair(items, field)) return true;
  const seen = new Set<unknown>();
  for (let index = 0; index < items.length; index++) {
    const value = field ? (items[index] as Fields)[field] : items[index];
    if (field && (value == null || value === "")) continue;
    if (seen.has(value)) duplicate(value, context, field ? below(path, index, field) : below(path, index));
    seen.add(value);
  }
  return true;
}

/** The items that have the key of an earlier one, each with its index. */
export function repeatsIn<T>(items: Maybe<readonly T[]>, keyOf: (item: T) => unknown): [index: number, item: T][] {
  const seen = new Set<unknown>();
  return [...(items?.entries() ?? [])].filter(([, item]) => seen.size === seen.add(keyOf(item)).size);
}

export function duplicate(value: unknown, context: RuleContext, path: Path): void {
  context
    .rule("unique")
    .error("duplicate", path, `${context.show(value, true)} is used by an earlier entry; each must be different`);
}

/** For an enum that depends on other fields. */
export function allowOnly(value: unknown, context: RuleContext, allowed: readonly unknown[], path: Path = ""): void {
  if (!allowed.includes(value)) context.error("enum", path, notAllowed(value, context, allowed));
}

/** Refuses a field that is set beside another. */
export function conflict(context: RuleContext, field: string, other: string): void {
  context.forbidden(field, `together with ${other}; keep one of them`);
}

export function needsOneOf(context: RuleContext, fields: readonly string[]): void {
  context.error("required", "", `needs one of ${fields.join(", ")}`);
}

/** As `atMostOne`, where the server blames whichever comes later in `fields`. Any zero value is unset. */
export function firstOf<T>(value: T, context: RuleContext, fields: readonly (keyof T & string)[]): string | undefined {
  const [first, ...others] = fields.filter((field) => value[field]);
  for (const other of others) conflict(context, other, first as string);
  return first;
}

/** Refuses all but the first of the fields that are set, and returns that one. An empty string is unset. */
export function atMostOne<T extends object>(
  value: T,
  context: RuleContext,
  fields: readonly (keyof T & string)[],
): string | undefined {
  let first: string | undefined;
  for (const key in value) {
    if (value[key] == null || value[key] === "" || !fields.includes(key)) continue;
    if (first) conflict(context, key, first);
    else first = key;
  }
  return first;
}

export function exactlyOne<T extends object>(
  value: T,
  context: RuleContext,
  fields: readonly (keyof T & string)[],
): string | undefined {
  const chosen = atMostOne(value, context, fields);
  if (!chosen) needsOneOf(context, fields);
  return chosen;
}

/** The end of a message about something that a feature gate would allow. */
export function unlessEnabled([name]: FeatureGate): string {
  return `unless the feature gate ${name} is on`;
}
