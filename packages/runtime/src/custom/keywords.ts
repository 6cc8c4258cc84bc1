// A CRD's value keywords. As in JSON Schema, each passes values of a type that it does not speak of.

import type { IssueCode } from "../issue.js";
import { isObject } from "../plain.js";
import { type Report, SCHEMA } from "../report.js";
import { notAllowed } from "../shape/constraints.js";
import { isCalendarDay } from "../shape/scalars.js";
import { canonical } from "./canonical.js";

/** The server runs no CEL rule on an object that fails these, so they count against the shape. */
export function broken(report: Report, code: IssueCode, message: string): boolean {
  if (report.level < SCHEMA) return true;
  report.fault(code, "", message);
  report.misshapenDepth = report.depth;
  return false;
}

function unmet(value: unknown, report: Report, code: IssueCode, expected: string): boolean {
  return broken(report, code, `found ${report.show(value)}, but it must ${expected}`);
}

function isNumeric(value: unknown): value is number {
  return typeof value === "number" || typeof value === "bigint";
}

export function minimum(value: unknown, report: Report, limit: number, exclusive?: boolean): boolean {
  if (!isNumeric(value) || (exclusive ? value > limit : value >= limit)) return true;
  return unmet(value, report, "range", `be ${exclusive ? "more than" : "at least"} ${limit}`);
}

export function maximum(value: unknown, report: Report, limit: number, exclusive?: boolean): boolean {
  if (!isNumeric(value) || (exclusive ? value < limit : value <= limit)) return true;
  return unmet(value, report, "range", `be ${exclusive ? "less than" : "at most"} ${limit}`);
}

export function multipleOf(value: unknown, report: Report, factor: number): boolean {
  if (!isNumeric(value)) return true;
  const quotient = Number(value) / factor;
  const fits = Math.abs(quotient - Math.round(quotient)) <= Math.abs(quotient) * (Number.isInteger(factor) ? 0 : 1e-9);
  return fits || unmet(value, report, "invalid", `be a multiple of ${factor}`);
}

function sized(size: number, unit: string, report: Report, min: number, max: number): boolean {
  if (size < min) return broken(report, "invalid", `has ${size} ${unit}, but needs at least ${min}`);
  return size <= max || broken(report, "too-long", `has ${size} ${unit}, but may have at most ${max}`);
}

export function lengthWithin(value: unknown, report: Report, min: number, max: number = Infinity): boolean {
  // A character takes one or two units of a JavaScript string.
  if (typeof value !== "string" || (value.length >= 2 * min && value.length <= max)) return true;
  return sized([...value].length, "characters", report, min, max);
}

export function itemsWithin(value: unknown, report: Report, min: number, max: number = Infinity): boolean {
  return !Array.isArray(value) || sized(value.length, "items", report, min, max);
}

export function entriesWithin(value: unknown, report: Report, min: number, max: number = Infinity): boolean {
  return !isObject(value) || sized(Object.keys(value).length, "entries", report, min, max);
}

export function matches(
  value: unknown,
  report: Report,
  matcher: { test(text: string): boolean },
  pattern: string,
): boolean {
  return typeof value !== "string" || matcher.test(value) || unmet(value, report, "invalid", `match ${pattern}`);
}

export function hasFormat(value: unknown, report: Report, test: (text: string) => boolean, format: string): boolean {
  return typeof value !== "string" || test(value) || unmet(value, report, "invalid", `have the format ${format}`);
}

const DATE_TIME = /^(\d{4}-\d\d-\d\d)t(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:.\d+)?(?:z|[+-]\d\d:\d\d)(?:$|t)/i;

export function isDateTime(text: string): boolean {
  const day = DATE_TIME.exec(text)?.[1];
  return day !== undefined && isCalendarDay(day);
}

export function inEnum(value: unknown, report: Report, allowed: readonly unknown[]): boolean {
  if (allowed.includes(value)) return true;
  const text = canonical(value);
  return (
    allowed.some((candidate) => canonical(candidate) === text) ||
    broken(report, "enum", notAllowed(value, report, allowed))
  );
}
