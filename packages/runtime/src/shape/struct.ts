import type { Fields } from "../plain.js";
import type { Report, Step, Validator } from "../report.js";
import { unknownField } from "./faults.js";
import { at, enter, leave, type requireFilled } from "./object.js";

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
