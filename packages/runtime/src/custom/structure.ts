// How the server treats the objects and lists of a custom resource.
import { type Fields, isObject, ownValue } from "../plain.js";
import { repair } from "../repair.js";
import { DECODE, FULL, type Report, type Rule, SCHEMA, type Validator } from "../report.js";
import { unknownField } from "../shape/faults.js";
import { ascend, at, descend } from "../shape/object.js";
import { canonical } from "./canonical.js";

function isUnset(value: unknown, nullable?: boolean): boolean {
  return value === undefined || (value === null && !nullable);
}

/** Called between `enter` and `leave`, as is `requireField`. */
export function defaultField(data: Fields, report: Report, key: string, value: unknown, nullable?: boolean): void {
  if (report.level < DECODE || !isUnset(ownValue(data, key), nullable)) return;
  at(report, key);
  repair(report, value);
}

export function requireField(data: Fields, report: Report, key: string, nullable?: boolean): void {
  if (report.level < SCHEMA || !isUnset(ownValue(data, key), nullable)) return;
  at(report, key);
  report.required("");
  report.misshapenDepth = report.depth;
}

/** Runs `body` on an object's fields without looking at those that it does not name. Other values pass. */
export function someFields(value: unknown, report: Report, body: Rule<Fields>): boolean {
  if (!isObject(value)) return true;
  descend(report);
  body(value, report);
  return ascend(report);
}

export function field(data: Fields, report: Report, key: string, validator: Validator): void {
  const value = ownValue(data, at(report, key));
  if (value != null) validator(value, report);
}

export function absentFields(data: Fields, report: Report, keys: readonly string[]): void {
  for (const key of keys) unknownField(ownValue(data, at(report, key)), report);
}

/** Runs a validator on each item of a list or value of a map. Other values pass. */
export function everyEntry(value: unknown, report: Report, validator: Validator): boolean {
  if (typeof value !== "object" || value === null) return true;
  descend(report);
  for (const [key, entry] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    at(report, key);
    if (entry != null) validator(entry, report);
  }
  return ascend(report);
}

/** The identity of a list's item: the values of its keys or, in a set, all of it. */
export function itemIdentity(item: unknown, keys?: readonly string[]): string {
  return canonical(keys && isObject(item) ? keys.map((key) => ownValue(item, key)) : item);
}

/** For `x-kubernetes-list-type` set, and map if there are keys. */
export function distinctItems(value: unknown, report: Report, keys?: readonly string[]): true {
  if (!Array.isArray(value) || value.length < 2 || report.level !== FULL) return true;
  const seen = new Set<string>();
  value.forEach((item, index) => {
    const identity = itemIdentity(item, keys);
    const message = keys ? `has the same ${keys.join(" and ")} as an earlier item` : "is the same as an earlier item";
    if (seen.has(identity)) report.error("duplicate", [index], `${message}; each must be different`);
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
