// A CRD's value keywords. As in JSON Schema, each passes values of a type that it does not speak of.

import { isCalendarDay } from "../formats/time.js";
import { formatField, type IssueCode } from "../issue.js";
import { SCHEMA } from "../levels.js";
import { isObject } from "../plain.js";
import type { Report } from "../report.js";
import { notAllowed } from "../shape/constraints.js";
import { canonical } from "./canonical.js";
import { reportRatcheted } from "./previous.js";

/**
 * Reports that the current value breaks a keyword, and tells whether it passes all the same. After a fault that `blocks`,
 * the server runs no CEL rule (hasBlockingErr), so it is treated as a wrong type is.
 */
export function broken(report: Report, code: IssueCode, message: string, blocks = true): boolean {
  if (report.level < SCHEMA) report.details = undefined;
  if (report.level < SCHEMA || reportRatcheted(report, code, "", message)) return true;
  if (!report.tally?.refusedBy) report.explain(formatField(report.pathTo("")));
  if (blocks) report.misshapenDepth = report.depth;
  return false;
}

function unmet(value: unknown, report: Report, code: IssueCode, expected: string, blocks = false): boolean {
  return broken(report, code, report.found(value, expected), blocks);
}

function isNumeric(value: unknown): value is number {
  return typeof value === "number" || typeof value === "bigint";
}

function isWhole(value: number): boolean {
  return Number.isInteger(Number(value)) && Math.abs(Number(value)) <= 2 ** 63;
}

/** The server compares a whole number with only the whole part of a bound or a factor (MinimumNativeType). */
function asApplied(operand: number, value: number): number {
  return Number.isInteger(operand) || !isWhole(value) ? operand : Math.trunc(operand);
}

export function minimum(value: unknown, report: Report, bound: number, exclusive?: boolean): boolean {
  if (!isNumeric(value)) return true;
  const limit = asApplied(bound, value);
  if (exclusive ? value > limit : value >= limit) return true;
  report.rule(exclusive ? "exclusiveMinimum" : "minimum", { limit });
  return unmet(value, report, "range", `be ${exclusive ? "more than" : "at least"} ${limit}`);
}

export function maximum(value: unknown, report: Report, bound: number, exclusive?: boolean): boolean {
  if (!isNumeric(value)) return true;
  const limit = asApplied(bound, value);
  if (exclusive ? value < limit : value <= limit) return true;
  report.rule(exclusive ? "exclusiveMaximum" : "maximum", { limit });
  return unmet(value, report, "range", `be ${exclusive ? "less than" : "at most"} ${limit}`);
}

/** IsFloat64AJSONInteger allows a rounding error only above a positive whole number, so 0.29 is no multiple of 0.01. */
function dividesEvenly(value: number, factor: number): boolean {
  const quotient = factor < 1 ? (1 / factor) * value : value / factor;
  const whole = Math.trunc(quotient);
  return Number.isSafeInteger(whole) && (quotient === whole || (whole > 0 && quotient - whole < whole * 2e-9));
}

export function multipleOf(value: unknown, report: Report, stated: number): boolean {
  if (!isNumeric(value)) return true;
  const factor = asApplied(stated, value);
  if (factor === 0) return unmet(value, report, "invalid", `have a fraction, where multipleOf is ${stated}`);
  const fits = isWhole(value) ? BigInt(value) % BigInt(factor) === 0n : dividesEvenly(Number(value), factor);
  return fits || unmet(value, report.rule("multipleOf", { factor }), "invalid", `be a multiple of ${factor}`);
}

function sized(size: number, unit: string, report: Report, min: number, max: number): boolean {
  // A patch need not hold all the entries of a list or map.
  if (size < min && !(report.options.partial && unit !== "characters"))
    return broken(
      report.rule("minSize", { limit: min }),
      "invalid",
      `has ${size} ${unit}, but needs at least ${min}`,
      false,
    );
  return (
    size <= max ||
    broken(report.rule("maxSize", { limit: max }), "too-long", `has ${size} ${unit}, but may have at most ${max}`)
  );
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
  if (typeof value !== "string" || matcher.test(value)) return true;
  return unmet(value, report.rule("pattern", { pattern }), "invalid", `match ${pattern}`);
}

export function hasFormat(value: unknown, report: Report, test: (text: string) => boolean, format: string): boolean {
  if (typeof value !== "string" || test(value)) return true;
  return unmet(value, report.rule("format", { format }), "invalid", `have the format ${format}`, true);
}

/** Where a schema has a format and no type, kube-openapi's typeValidator takes only a string or a list. */
export function couldHaveFormat(value: unknown, report: Report): boolean {
  return typeof value === "string" || Array.isArray(value) || unmet(value, report, "type", "be a string", true);
}

const DATE_TIME = /^(\d{4}-\d\d-\d\d)t(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:.\d+)?(?:z|[+-]\d\d:\d\d)(?:$|t)/i;

export function isDateTime(text: string): boolean {
  const day = DATE_TIME.exec(text)?.[1];
  return day !== undefined && isCalendarDay(day);
}

/** As in basicCommonValidator: null fits no enum, even one that lists it, and 1.5 fits an enum that has 1. */
export function inEnum(value: unknown, report: Report, allowed: readonly unknown[]): boolean {
  if (value !== null) {
    if (allowed.includes(value) || (typeof value === "number" && allowed.includes(Math.trunc(value)))) return true;
    const text = typeof value === "string" ? undefined : canonical(value);
    if (text && allowed.some((candidate) => canonical(candidate) === text)) return true;
  }
  const listed = allowed.filter((candidate) => candidate !== null);
  return broken(report, "enum", listed.length > 0 ? notAllowed(value, report, listed) : "must be left out");
}
