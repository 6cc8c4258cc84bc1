// The frame of every generated object validator:
//
//   if (!enter(data, report)) return false;
//   for (const key in data) switch (at(report, key)) { ... }
//   return leave(data, report, rule);
import { FULL, SCHEMA } from "../levels.js";
import { LimitError, MAX_CONTAINERS, MAX_DEPTH, tooDeep } from "../limits.js";
import type { Fields } from "../plain.js";
import type { Report, Step, Validator } from "../report.js";
import { describeType } from "../show.js";
import { mismatch, unknownField } from "./faults.js";

const NO_KEY_YET = -1;

/** Steps from the current object or list down to its entries. */
export function descend(report: Report): void {
  if (report.depth > MAX_DEPTH) throw tooDeep();
  if (++report.visited > MAX_CONTAINERS) throw new LimitError(`holds more than ${MAX_CONTAINERS} objects and lists`);
  report.path[report.depth++] = NO_KEY_YET;
}

/** Steps back up, and tells whether all the entries had the right shape. */
export function ascend(report: Report): boolean {
  if (report.misshapenDepth < report.depth--) return true;
  report.misshapenDepth = report.depth;
  return false;
}

export function enter(value: unknown, report: Report): boolean {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return mismatch(value, report, "an object");
  descend(report);
  return true;
}

export function at<Key extends string | number>(report: Report, key: Key): Key {
  report.path[report.depth - 1] = key;
  return key;
}

/** A Map, a Set or a Promise has no keys to loop over, and would be sent as {}. */
function isOpaque(value: unknown): boolean {
  return (value as object).constructor !== Object && describeType(value) !== "an object";
}

export function leave<T>(value: T, report: Report, rule?: Step<T>): boolean {
  if (!ascend(report)) return false;
  if (report.path[report.depth] === NO_KEY_YET && isOpaque(value)) return mismatch(value, report, "an object");
  if (rule && report.level === FULL) rule(value, report);
  return true;
}

function missing(report: Report, key: string, when?: string): void {
  report.depth--;
  report.required([key], when);
  report.depth++;
}

/** Called between `enter` and `leave`. */
export function requirePresent(value: unknown, report: Report, key: string): void {
  if (value == null && report.level >= SCHEMA) missing(report, key);
}

/** As `requirePresent`, for a string or list whose zero value the server takes as unset. */
export function requireFilled(value: { length?: number } | null | undefined, report: Report, key: string): void {
  if (value == null) requirePresent(value, report, key);
  else if (value.length === 0 && report.level === FULL) missing(report, key, "and must not be empty");
}

/**
 * The validator of a rare type, as a table of its fields. It is a third of the size of the loop that other types get, and
 * slower, since V8 cannot inline a check that it finds in a table. The required fields come first in it, and
 * `required` has the check of each.
 */
export function struct<T>(
  value: T,
  report: Report,
  fields: Record<string, Validator>,
  required?: (typeof requireFilled)[],
  rule?: Step<T>,
): boolean {
  if (!enter(value, report)) return false;
  for (const key in value as Fields) {
    const field = (value as Fields)[at(report, key)];
    if (Object.hasOwn(fields, key)) (fields[key] as Validator)(field, report);
    else unknownField(field, report, Object.keys(fields));
  }
  let index = 0;
  if (required) for (const key in fields) required[index++]?.((value as Fields)[key] as never, report, key);
  return leave(value, report, rule);
}
