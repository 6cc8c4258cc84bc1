// What generated code calls for a field's constraints. The value has passed its type check. Each helper returns true,
// so that a chain of them still tells whether the shape was right.

import { FIELDS, FULL, NAMES, SCHEMA } from "../levels.js";
import { MAX_SUGGESTIONS } from "../limits.js";
import { didYouMean, nearest } from "../nearest.js";
import type { Fields } from "../plain.js";
import { describeReleases } from "../release.js";
import type { Report, Step, Validator } from "../report.js";
import type { RuleContext } from "../rule-context.js";
import { excerpt, show } from "../show.js";
import { ascend, at, descend } from "./object.js";

/** A message lists no more values of an enum. */
const MOST_LISTED = 20;

export function notAllowed(value: unknown, context: RuleContext, allowed: readonly unknown[]): string {
  const { secret, issues } = context as Report;
  const listed = allowed.slice(0, MOST_LISTED).filter((candidate) => candidate !== "");
  const rest = allowed.length > MOST_LISTED ? ` and ${allowed.length - MOST_LISTED} more` : "";
  // A suggestion would give a secret away.
  const suggestion =
    typeof value === "string" && !secret && issues.length < MAX_SUGGESTIONS
      ? nearest(value, allowed.filter((candidate) => typeof candidate === "string").filter(Boolean))
      : undefined;
  return context
    .rule("enum", { allowed: listed.flatMap((candidate) => excerpt(candidate) ?? []) })
    .found(
      value,
      `be ${allowed.length > 1 ? "one of " : ""}${listed.map(show).join(", ")}${rest}${didYouMean(suggestion)}`,
    );
}

/** An enum of a Go type, whose fault upstream calls `NotSupported`. */
export function supportedValue(value: unknown, report: Report, allowed: readonly unknown[]): true {
  if (!allowed.includes(value) && report.level >= SCHEMA) report.fault("enum", "", notAllowed(value, report, allowed));
  return true;
}

/** For a value of an enum that only some releases have. */
export function valueInReleases(value: unknown, report: Report, only: string, since?: number, until?: number): true {
  const { release } = report;
  if (value === only && report.level >= SCHEMA && ((since && release < since) || (until && release > until))) {
    report.fault("unavailable", "", `"${only}" is a value of ${describeReleases(since, until)}, not of 1.${release}`);
  }
  return true;
}

/** A patch may hold only part of an object or a list, so only its scalars can be judged. */
function isJudged(value: unknown, { level }: Report): boolean {
  return level === FULL || (level === FIELDS && typeof value !== "object");
}

export function apply<T>(value: T, report: Report, rule: Step<T>): true {
  if (isJudged(value, report)) rule(value, report);
  return true;
}

/** As `apply`, for a string that counts as unset when it is empty. */
export function applyIfSet(value: string, report: Report, rule: Step<string>): true {
  return value === "" || apply(value, report, rule);
}

export function eachItem<T>(items: readonly T[], report: Report, rule: Step<T>): true {
  if (!isJudged(items[0], report)) return true;
  descend(report);
  for (let index = 0; index < items.length; index++) rule(items[at(report, index)] as T, report);
  ascend(report);
  return true;
}

export function eachEntry(entries: Fields, report: Report, keyRule?: Step<string>, valueRule?: Step<unknown>): true {
  if (report.level < FIELDS) return true;
  descend(report);
  for (const key in entries) {
    at(report, key);
    keyRule?.(key, report);
    if (valueRule) apply(entries[key], report, valueRule);
  }
  ascend(report);
  return true;
}

export function deprecatedField(value: unknown, report: Report, advice: string): true {
  if (value !== "" && report.level >= FIELDS) report.warn("deprecated", "", `is deprecated; ${advice}`);
  return true;
}

/** Checks a value no more deeply than `level`. */
export function atMostLevel(value: unknown, report: Report, level: number, validator: Validator): boolean {
  const outer = report.level;
  // Only a custom resource's status is held to NAMES, and a write to /status or a parse() must decode it.
  if (level < outer && !(level === NAMES && (report.options.subresource || report.parsing))) report.level = level;
  const fits = validator(value, report);
  report.level = outer;
  return fits;
}

export function secretly(value: unknown, report: Report, validator: Validator): boolean {
  const outer = report.secret;
  report.secret = true;
  const fits = validator(value, report);
  report.secret = outer;
  return fits;
}

/** A resource without metadata has no name. Called between `enter` and `leave`. */
export function requireMetadata(metadata: unknown, report: Report): void {
  if (metadata != null || report.level !== FULL) return;
  at(report, "metadata");
  report.required("name", "unless generateName is set");
}

export function leniently(value: unknown, report: Report, validator: Validator): boolean {
  const { options } = report;
  if ((options.unknownFields ?? "error") === "error") report.options = { ...options, unknownFields: "warning" };
  const fits = validator(value, report);
  report.options = options;
  return fits;
}
