// Checks that the rules of many types share. Generated code calls the first three for a field's constraints.
import type { Issue, PathSegment } from "./issue.js";
import type { Fields } from "./plain.js";
import { FULL, type Path, type Report } from "./report.js";
import { notAllowed } from "./shape/constraints.js";

type Maybe<T> = T | null | undefined;

/** Extends a path by segments that are taken as they are. */
export function below(path: Path, ...segments: (string | number)[]): Path {
  return [...(typeof path !== "string" ? path : path ? path.split(".") : []), ...segments];
}

/** An unset value passes. */
export function inRange(value: Maybe<number>, report: Report, min?: number, max?: number, path: Path = ""): true {
  if (value == null || report.level !== FULL) return true;
  if ((min !== undefined && value < min) || (max !== undefined && value > max)) {
    const expected =
      max === undefined ? `at least ${min}` : min === undefined ? `at most ${max}` : `from ${min} to ${max}`;
    report.invalid(path, value, `be ${expected}`, "range");
  }
  return true;
}

/** The length in UTF-8, which is what the server's limits count. */
export function byteLength(text: string): number {
  return /[\u0080-\uffff]/.test(text) ? new TextEncoder().encode(text).length : text.length;
}

/** Limits a string's bytes, or the entries of a list or map. */
export function maxSize(value: Maybe<string | object>, report: Report, max: number, path: Path = ""): true {
  if (value == null || report.level !== FULL) return true;
  const isText = typeof value === "string";
  if (isText && value.length * 3 <= max) return true;
  const size = isText ? byteLength(value) : (Array.isArray(value) ? value : Object.keys(value)).length;
  if (size > max)
    report.error("too-long", path, `has ${size} ${isText ? "bytes" : "entries"}, but may have at most ${max}`);
  return true;
}

/** Up to this length, comparing every pair of a list's items is quicker than filling a Set. */
export const SHORT_LIST = 12;

function hasEqualPair(items: readonly unknown[], field?: string): boolean {
  const values = field ? items.map((item) => (item as Fields)[field]) : items;
  for (let index = 1; index < values.length; index++) if (values.indexOf(values[index]) < index) return true;
  return false;
}

/** Refuses equal items or, given a field, items that have the same value in it. Items without the field pass. */
export function unique(items: Maybe<readonly unknown[]>, report: Report, field?: string, path: Path = ""): true {
  if (!items || items.length < 2 || report.level !== FULL) return true;
  if (items.length <= SHORT_LIST && !hasEqualPair(items, field)) return true;
  const seen = new Set<unknown>();
  for (let index = 0; index < items.length; index++) {
    const value = field ? (items[index] as Fields)[field] : items[index];
    if (field && (value == null || value === "")) continue;
    if (seen.has(value)) duplicate(value, report, field ? below(path, index, field) : below(path, index));
    seen.add(value);
  }
  return true;
}

export function duplicate(value: unknown, report: Report, path: Path): void {
  report.error("duplicate", path, `${report.show(value)} is used by an earlier entry; each must be different`);
}

/** For an enum that depends on other fields. */
export function allowOnly(value: unknown, report: Report, allowed: readonly unknown[], path: Path = ""): void {
  if (!allowed.includes(value)) report.error("enum", path, notAllowed(value, report, allowed));
}

/** Refuses all but the first of the fields that are set, and returns that one. An empty string is unset. */
export function atMostOne<T extends object>(
  value: T,
  report: Report,
  fields: readonly (keyof T & string)[],
): string | undefined {
  let first: string | undefined;
  for (const key in value) {
    if (value[key] == null || value[key] === "" || !fields.includes(key)) continue;
    if (first) report.forbidden(key, `together with ${first}; keep one of them`);
    else first = key;
  }
  return first;
}

export function exactlyOne<T extends object>(
  value: T,
  report: Report,
  fields: readonly (keyof T & string)[],
): string | undefined {
  const chosen = atMostOne(value, report, fields);
  if (!chosen) report.error("required", "", `needs one of ${fields.join(", ")}`);
  return chosen;
}

/**
 * Takes back what the rules of a value's parts have reported, where the whole excuses it. `isExcused` gets paths from
 * the value in hand. An unknown field is never excused.
 */
export function withdraw(report: Report, isExcused: (path: PathSegment[], issue: Issue) => unknown): void {
  const { issues, depth } = report;
  const isBelow = ({ path }: Issue): boolean => report.path.every((key, i) => i >= depth || key === path[i]);
  // The value's own issues are the latest, so earlier ones are not looked at again.
  let first = issues.length;
  while (first > 0 && isBelow(issues[first - 1] as Issue)) first--;
  if (first === issues.length) return;
  for (const issue of issues.splice(first)) {
    if (issue.code === "unknown-field" || !isExcused(issue.path.slice(depth), issue)) issues.push(issue);
  }
}
