import { DECODE } from "../levels.js";
import type { Report } from "../report.js";
import { asController } from "../rule-walks.js";
import { fieldless } from "./structure.js";

const TYPE_NAMES: Record<string, string> = {
  string: "a string",
  boolean: "true or false",
  array: "a list",
  object: "an object",
};

/**
 * Where a schema has a string format, kube-openapi's typeValidator passes any string or list, whatever type is declared.
 * The controller could never decode it. Tells whether the value is one of these.
 */
export function passesByFormat(value: unknown, report: Report, type: string, preservesUnknown?: boolean): boolean {
  const found = Array.isArray(value) ? "array" : typeof value;
  if (found === type || (found !== "array" && found !== "string")) return false;
  if (!preservesUnknown) fieldless(value, report);
  if (report.level < DECODE) return true;
  asController(value, report, () => report.invalid("", value, `be ${TYPE_NAMES[type]}`, "type"));
  return true;
}
