// What the server does to a whole custom resource, besides checking it against the schema.

import { FULL } from "../levels.js";
import { type Fields, isObject, ownValue } from "../plain.js";
import { repair } from "../repair.js";
import type { Report, Validator } from "../report.js";
import { run } from "../run.js";
import { previousIn } from "./previous.js";

/** SimpleNameGenerator cuts generateName to 58 characters, and adds five letters or digits. */
export function generatedName(prefix: string): string {
  return `${prefix.slice(0, 58)}xxxxx`;
}

/** The server makes a name from generateName before it validates, so the schema and the CEL rules see one. */
export function withName(value: Fields, report: Report): boolean {
  const { name, generateName } = isObject(value.metadata) ? value.metadata : ({} as Fields);
  if (name || !generateName || typeof generateName !== "string") return true;
  return repair(report, generatedName(generateName), "metadata.name");
}

/** An embedded resource's metadata is rewritten before its schema or its rules see it, which drops empty names. */
export function withoutEmptyNames({ metadata }: Fields, report: Report): boolean {
  const empty = ["name", "generateName", "namespace"].filter((key) => isObject(metadata) && metadata[key] === "");
  for (const key of empty) repair(report, undefined, ["metadata", key]);
  return empty.length === 0;
}

/** Where status is a subresource, a create drops it and an update keeps the stored one, with its defaults. */
export function withStoredStatus(value: Fields, report: Report, validator?: Validator, fallback?: unknown): Fields {
  if (report.options.subresource) return value;
  const { status: _ignored, ...rest } = value;
  const previous = previousIn(report)?.root;
  const status = isObject(previous) ? (previous.status ?? fallback) : undefined;
  if (status === undefined) return rest;
  return { ...rest, status: validator ? run(status, validator, { level: "schema" }, true).root : status };
}

/** Checks a field that the scale subresource reads: a count of replicas, or else a selector. */
export function scaleField(value: unknown, report: Report, path: readonly string[], isSelector?: boolean): true {
  if (report.level !== FULL) return true;
  let found = value;
  for (const [depth, key] of path.entries()) {
    if (found == null) return true;
    if (!isObject(found)) {
      report.invalid(path.slice(0, depth), found, "be an object", "type");
      return true;
    }
    found = ownValue(found, key);
  }
  if (found === undefined) return true;
  const count = typeof found === "bigint" ? Number(found) : (found as number);
  if (isSelector ? typeof found !== "string" : !(Number.isInteger(count) && count >= 0 && count < 2 ** 31)) {
    if (isSelector) report.invalid(path, found, "be a label selector, as a string", "type");
    else report.invalid(path, found, "be a number of replicas, from 0 to 2147483647", "range");
  }
  return true;
}

/** The same in a status that is a subresource, which only a write to it can set. */
export function scaleStatusField(value: unknown, report: Report, path: readonly string[], isSelector?: boolean): true {
  return !report.options.subresource || scaleField(value, report, path, isSelector);
}
