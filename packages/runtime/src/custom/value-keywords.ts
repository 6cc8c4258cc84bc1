// Applies a schema's value keywords by reading them, for those that have no compiled validator: Zod's schemas, and the
// rule that checks a CRD's own defaults. Compiled validators call the same helpers directly.
import type { Report, Validator } from "../report.js";
import { anyOf, exactlyOneOf, noneOf } from "./composites.js";
import {
  entriesWithin,
  hasFormat,
  inEnum,
  itemsWithin,
  lengthWithin,
  matches,
  maximum,
  minimum,
  multipleOf,
} from "./keywords.js";

type Bound = "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf";
type Size = `${"min" | "max"}${"Length" | "Items" | "Properties"}`;

/** As in JSON Schema draft 7, but patterns and formats come with their tests. `Part` is the caller's form of a subschema. */
export interface ValueKeywords<Part> extends Partial<Record<Bound | Size, number | null | undefined>> {
  enum?: readonly unknown[] | null | undefined;
  pattern?: [matcher: { test(text: string): boolean }, source: string] | undefined;
  format?: [test: (text: string) => boolean, name: string] | undefined;
  allOf?: Part[] | null | undefined;
  anyOf?: Part[] | null | undefined;
  oneOf?: Part[] | null | undefined;
  not?: Part | null | undefined;
}

export function checkValueKeywords<Part>(
  value: unknown,
  report: Report,
  keywords: ValueKeywords<Part>,
  validatorOf: (part: Part) => Validator,
): void {
  if (keywords.enum?.length) inEnum(value, report, keywords.enum);
  if (value === null) return;
  if (keywords.minimum != null) minimum(value, report, keywords.minimum);
  if (keywords.maximum != null) maximum(value, report, keywords.maximum);
  if (keywords.exclusiveMinimum != null) minimum(value, report, keywords.exclusiveMinimum, true);
  if (keywords.exclusiveMaximum != null) maximum(value, report, keywords.exclusiveMaximum, true);
  if (keywords.multipleOf) multipleOf(value, report, keywords.multipleOf);
  lengthWithin(value, report, keywords.minLength ?? 0, keywords.maxLength ?? Infinity);
  itemsWithin(value, report, keywords.minItems ?? 0, keywords.maxItems ?? Infinity);
  entriesWithin(value, report, keywords.minProperties ?? 0, keywords.maxProperties ?? Infinity);
  if (keywords.pattern) matches(value, report, ...keywords.pattern);
  if (keywords.format) hasFormat(value, report, ...keywords.format);
  for (const part of keywords.allOf ?? []) validatorOf(part)(value, report);
  if (keywords.anyOf?.length) anyOf(value, report, keywords.anyOf.map(validatorOf));
  if (keywords.oneOf?.length) exactlyOneOf(value, report, keywords.oneOf.map(validatorOf));
  if (keywords.not) noneOf(value, report, validatorOf(keywords.not));
}
