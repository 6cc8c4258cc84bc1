import type { Fields } from "../plain.js";
import { repair } from "../repair.js";
import type { Report, Validator } from "../report.js";
import { mismatch, wrongType } from "./faults.js";
import { ascend, at, descend, enter, leave } from "./object.js";

const ZERO_STRUCT: object = {};

/** `zero` is what a null item turns into: Go's zero value or a CRD's default. If it is null, the null stays. */
function nullItem(report: Report, zero: unknown, isDefault?: boolean): void {
  if (zero === null) return;
  if (report.custom && !isDefault) wrongType(null, report, "an item of the list's type");
  else repair(report, zero);
}

function nullValue(value: null | undefined, report: Report, zero: unknown, isDefault?: boolean): void {
  if (value === undefined || (report.custom && !isDefault && zero !== null)) repair(report, undefined);
  else if (zero !== null) repair(report, zero);
}

/** Most entries are strings, and this is quicker than a call that V8 cannot inline. */
function isWantedString(entry: unknown, item: Validator): boolean {
  return item === string && typeof entry === "string";
}

export function list(
  value: unknown,
  report: Report,
  item: Validator,
  zero: unknown = ZERO_STRUCT,
  isDefault?: boolean,
): boolean {
  if (!Array.isArray(value)) return mismatch(value, report, "a list");
  descend(report);
  for (let index = 0; index < value.length; index++) {
    const entry = value[at(report, index)];
    if (entry == null) nullItem(report, zero, isDefault);
    else if (!isWantedString(entry, item)) item(entry, report);
  }
  return ascend(report);
}

export function map(
  value: unknown,
  report: Report,
  item: Validator,
  zero: unknown = ZERO_STRUCT,
  isDefault?: boolean,
): boolean {
  if (!enter(value, report)) return false;
  for (const key in value as Fields) {
    const entry = (value as Fields)[key];
    at(report, key);
    if (entry == null) nullValue(entry, report, zero, isDefault);
    else if (!isWantedString(entry, item)) item(entry, report);
  }
  return leave(value, report);
}

export function string(value: unknown, report: Report): boolean {
  return typeof value === "string" || mismatch(value, report, "a string");
}

export function stringList(value: unknown, report: Report): boolean {
  return list(value, report, string, "");
}

export function stringMap(value: unknown, report: Report): boolean {
  return map(value, report, string, "");
}

/** Free-form data: anything that JSON can hold. */
export function anyValue(value: unknown, report: Report): boolean {
  if (value == null) return false;
  if (Array.isArray(value)) return list(value, report, anyValue, null);
  if (typeof value === "object") return map(value, report, anyValue, null);
  const isJson =
    typeof value === "number" ? Number.isFinite(value) : typeof value !== "function" && typeof value !== "symbol";
  return isJson || wrongType(value, report, "JSON data");
}
