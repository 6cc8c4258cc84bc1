// Runs the compiled x-kubernetes-validations of one value.
import type { IssueCode, PathSegment } from "../issue.js";
import { FULL } from "../levels.js";
import type { Report } from "../report.js";
import { canonical } from "./canonical.js";
import { oldSelf, reportRatcheted } from "./previous.js";

type CompiledRules = (
  self: unknown,
  oldSelf: unknown,
  fail: (code: IssueCode, path: PathSegment[], message: string, isRatcheted: boolean, computed?: string) => void,
  budget: { celCost: number },
) => void;

export function celRules(value: unknown, report: Report, rules: CompiledRules, usesOldSelf?: boolean): true {
  // A pass that has found a default to fill in will be made again.
  if (report.level !== FULL || report.repairs) return true;
  rules(
    value,
    usesOldSelf ? oldSelf(report) : undefined,
    (code, path, message, isRatcheted, computed) => {
      // What an expression has put together may hold any value of the object's.
      report.details = { rule: "cel", params: {}, ...(computed && { quoted: [computed] }) };
      if (isRatcheted) reportRatcheted(report, code, path, message);
      else report.error(code, path, message);
    },
    report,
  );
  return true;
}

/** The rule `self == oldSelf`. */
export function immutable(value: unknown, report: Report, message: string): true {
  const old = report.level === FULL ? oldSelf(report) : undefined;
  if (old != null && canonical(value) !== canonical(old)) report.rule("cel").error("invalid", "", message);
  return true;
}

export function uncheckedRule(report: Report, message: string): true {
  if (report.level === FULL) report.warn("unchecked", "", message);
  return true;
}
