// How the server treats the objects and lists of a custom resource: the packages `pruning`, `defaulting` and `listtype`
// of apiextensions-apiserver.

import type { PathSegment } from "../issue.js";
import { DECODE, FULL, SCHEMA } from "../levels.js";
import { type Fields, isObject, ownValue } from "../plain.js";
import { countDefaulted, repair } from "../repair.js";
import type { Report, Step, Validator } from "../report.js";
import { anyValue, list } from "../shape/collections.js";
import { unknownField } from "../shape/faults.js";
import { ascend, at, descend } from "../shape/object.js";
import { itemIdentity } from "./canonical.js";
import { inEnum } from "./keywords.js";
import { isUnchanged, previousIn, reportRatcheted } from "./previous.js";

function isUnset(value: unknown, nullable?: boolean): boolean {
  return value === undefined || (value === null && !nullable);
}

/** `repair` counts a default itself, and this the values inside it. */
function countParts(value: unknown, report: Report): void {
  for (const part of value && typeof value === "object" ? Object.values(value) : []) {
    countDefaulted(report);
    countParts(part, report);
  }
}

/** Called between `enter` and `leave`, as is `requireField`. */
export function defaultField(data: Fields, report: Report, key: string, value: unknown, nullable?: boolean): void {
  if (report.level < DECODE || !isUnset(ownValue(data, key), nullable)) return;
  at(report, key);
  countParts(value, report);
  repair(report, value);
}

export function requireField(data: Fields, report: Report, key: string, nullable?: boolean): void {
  if (report.level < SCHEMA || !isUnset(ownValue(data, key), nullable)) return;
  at(report, key);
  if (isUnchanged(report, report.pathTo("").slice(0, -1))) reportRatcheted(report, "required", "", "is required");
  else {
    report.required("");
    report.misshapenDepth = report.depth;
  }
}

/** A field that may hold any value. The server still prunes a null from it. */
export function anyField(value: unknown, report: Report): boolean {
  return value == null ? repair(report, undefined) : anyValue(value, report);
}

/** A value under `additionalProperties: true`. It has no schema, so no field of it is known. */
export function fieldless(value: unknown, report: Report): boolean {
  if (Array.isArray(value)) return list(value, report, fieldless, null);
  if (!isObject(value) || value instanceof Date) return anyValue(value, report);
  return someFields(value, report, () => absentFields(value, report, Object.keys(value)));
}

/** Runs `body` on an object's fields without looking at those that it does not name. Other values pass. */
export function someFields(value: unknown, report: Report, body: Step<Fields>): boolean {
  if (!isObject(value)) return true;
  descend(report);
  body(value, report);
  return ascend(report);
}

/** The server applies no keyword but `enum` to a null, so the validator is skipped, and `allowed` holds the enum. */
function checkEntry(value: unknown, report: Report, validator?: Validator, allowed?: readonly unknown[]): void {
  if (value != null) validator?.(value, report);
  else if (value === null && allowed) inEnum(value, report, allowed);
}

export function field(data: Fields, report: Report, key: string, validator: Validator, allowed?: unknown[]): void {
  checkEntry(ownValue(data, at(report, key)), report, validator, allowed);
}

export function absentFields(data: Fields, report: Report, keys: readonly string[]): void {
  for (const key of keys) unknownField(ownValue(data, at(report, key)), report);
}

function checkEntries(
  entries: Iterable<[PathSegment, unknown]>,
  report: Report,
  validator?: Validator,
  allowed?: unknown[],
): boolean {
  descend(report);
  for (const [key, entry] of entries) {
    at(report, key);
    checkEntry(entry, report, validator, allowed);
  }
  return ascend(report);
}

/** Runs a validator on each item of a list. Other values pass. */
export function everyItem(value: unknown, report: Report, validator?: Validator, allowed?: unknown[]): boolean {
  return !Array.isArray(value) || checkEntries(value.entries(), report, validator, allowed);
}

/** Runs a validator on each value of a map. Other values pass. */
export function everyValue(value: unknown, report: Report, validator?: Validator, allowed?: unknown[]): boolean {
  return !isObject(value) || checkEntries(Object.entries(value), report, validator, allowed);
}

/** For `x-kubernetes-list-type` set, and map if there are keys. */
export function distinctItems(value: unknown, report: Report, keys?: readonly string[]): true {
  if (!Array.isArray(value) || value.length < 2 || report.level !== FULL) return true;
  if (previousIn(report)?.hasRepeats) return true;
  const seen = new Set<string>();
  value.forEach((item, index) => {
    const identity = itemIdentity(item, keys);
    if (seen.has(identity)) {
      report
        .rule("unique")
        .error(
          "duplicate",
          [index],
          `${keys ? `has the same ${keys.join(" and ")}` : "is the same"} as an earlier item; each must be different`,
        );
    }
    seen.add(identity);
  });
  return true;
}

/** Metadata is decoded as a built-in type is, even in a custom resource. */
export function asBuiltIn(value: unknown, report: Report, validator: Validator): boolean {
  const { custom } = report;
  report.custom = false;
  const fits = validator(value, report);
  report.custom = custom;
  return fits;
}
