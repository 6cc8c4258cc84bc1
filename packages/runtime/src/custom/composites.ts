import type { Issue } from "../issue.js";
import { Report, type Validator } from "../report.js";
import { broken } from "./keywords.js";

/** The first fault that keeps a value from fitting one alternative. */
function firstFault(value: unknown, report: Report, alternative: Validator): Issue | undefined {
  const trial = new Report(value, report.options, report.release, true);
  trial.secret = report.secret;
  alternative(value, trial);
  return trial.issues[0];
}

/** What a patch leaves out of an object may yet keep it from fitting a form. */
function isPartOfValue(value: unknown, report: Report): boolean {
  return !!report.options.partial && typeof value === "object";
}

function noneFits(report: Report, faults: (Issue | undefined)[]): boolean {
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
