// Applies a schema's value keywords by reading them, for those that have no compiled validator: Zod's schemas, and the
// rule that checks a CRD's own defaults. Compiled validators call the same helpers directly.

import type { Issue } from "../issue.js";
import { Report, type Validator } from "../report.js";
import {
  broken,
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

/** A field that may have only one value often tells the alternatives apart, so such a fault is told last. */
function isOtherForm(fault: Issue | undefined): boolean {
  return !!fault?.field && (fault.params?.allowed as unknown[] | undefined)?.length === 1;
}

/** The first fault that keeps a value from fitting one alternative. */
function firstFault(value: unknown, report: Report, alternative: Validator): Issue | undefined {
  const trial = new Report(value, report.options, report.release, true);
  trial.secret = report.secret;
  alternative(value, trial);
  return trial.issues.find(isOtherForm) ?? trial.issues[0];
}

/** What a patch leaves out of an object may yet keep it from fitting a form. */
function isPartOfValue(value: unknown, report: Report): boolean {
  return !!report.options.partial && typeof value === "object";
}

function noneFits(report: Report, all: (Issue | undefined)[]): boolean {
  const faults = [...all.filter((fault) => !isOtherForm(fault)), ...all.filter(isOtherForm)];
  report.details = { ...report.details, quoted: [...new Set(faults.flatMap((fault) => fault?.quoted ?? []))] };
  const reasons = new Set(faults.map((fault) => `${fault?.field} ${fault?.message}`.trim()));
  return broken(report, "invalid", `fits none of the allowed forms: ${[...reasons].join("; or ")}`);
}

export function anyOf(value: unknown, report: Report, alternatives: readonly Validator[]): boolean {
  const faults: Issue[] = [];
  for (const alternative of alternatives) {
    const fault = firstFault(value, report, alternative);
    if (!fault) return true;
    faults.push(fault);
  }
  return noneFits(report.rule("anyOf"), faults);
}

export function exactlyOneOf(value: unknown, report: Report, alternatives: readonly Validator[]): boolean {
  const faults = alternatives.map((alternative) => firstFault(value, report, alternative));
  const fitting = faults.filter((fault) => !fault).length;
  if (fitting === 0) return noneFits(report.rule("oneOf"), faults);
  return (
    fitting === 1 ||
    isPartOfValue(value, report) ||
    broken(report.rule("oneOf"), "invalid", `fits ${fitting} of the CRD's oneOf forms, but must fit exactly one`)
  );
}

export function noneOf(value: unknown, report: Report, refused: Validator): boolean {
  return (
    isPartOfValue(value, report) ||
    !!firstFault(value, report, refused) ||
    broken(report.rule("not"), "invalid", "has a form that the CRD rules out with not")
  );
}
