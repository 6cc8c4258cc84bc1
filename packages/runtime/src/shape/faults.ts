// The slow paths of validators: everything here runs only when a value is not what was expected.

import { formatField } from "../issue.js";
import { DECODE } from "../levels.js";
import { MAX_SUGGESTIONS } from "../limits.js";
import { didYouMean, nearest } from "../nearest.js";
import { describeReleases } from "../release.js";
import { repair } from "../repair.js";
import type { Report } from "../report.js";

/** Reports that the current value cannot be decoded. No rule then runs on the objects and lists that hold it. */
export function misshapen(report: Report, message: string): false {
  if (report.level >= DECODE) {
    report.fault("type", "", message);
    report.misshapenDepth = report.depth;
  }
  report.details = undefined;
  return false;
}

export function wrongType(value: unknown, report: Report, expected: string): false {
  const hint = expected === "a string" && /number|boolean/.test(typeof value) ? "; put it in quotes" : "";
  const { source, secret } = report;
  // A CRD states the types of what it inlines, so the server itself refuses this.
  report.source = "apiserver";
  // A string at the root may be the text of a whole manifest, such as a Secret, so it is not quoted.
  report.secret ||= !report.depth;
  misshapen(report, report.found(value, `be ${expected}${hint}`));
  report.source = source;
  report.secret = secret;
  return false;
}

/** As `wrongType`, but null stands for an absent field and a Date for its text. */
export function mismatch(value: unknown, report: Report, expected: string): false {
  if (value == null) return (report.custom || report.parsing) && repair(report, undefined);
  return value instanceof Date ? repair(report, value.toJSON()) : wrongType(value, report, expected);
}

function strayField(report: Report, code: "unknown-field" | "unavailable", message: string): boolean {
  const severity = report.options.unknownFields ?? "error";
  const { source } = report;
  report.source = "apiserver";
  if (severity !== "ignore") report.error(code, "", message, severity);
  report.source = source;
  return severity === "error";
}

/** `known` holds the type's field names. It is one string where it can be, which is smaller than a list. */
export function unknownField(value: unknown, report: Report, known: string | readonly string[] = []): void {
  if (value === undefined || report.options.unknownFields === "ignore") return;
  const { issues } = report;
  const earlier = issues.length;
  const path = report.pathTo("");
  const key = String(path.pop());
  const suggestion =
    earlier < MAX_SUGGESTIONS ? nearest(key, typeof known === "string" ? known.split(" ") : known) : undefined;
  const refused = strayField(report, "unknown-field", `is not a known field${didYouMean(suggestion)}`);
  if (suggestion === undefined) {
    report.strayFields ??= [];
    report.strayFields.push(...issues.slice(earlier));
  }
  // One misspelling is one fault, though it also leaves a required field unset. Inside a CRD's copy of a shared type,
  // the unknown field may yet turn out to be only a warning.
  else if (refused && !report.embeddedRelease) report.explain(`${formatField([...path, suggestion])} required`);
}

/** Whether the release checked against has the current field. If not, it is reported as an unknown field would be. */
export function inReleases(value: unknown, report: Report, since?: number, until?: number): boolean {
  const { release, embeddedRelease } = report;
  if (embeddedRelease) {
    // A CRD has the fields that it lists, whatever the cluster's release.
    if (since && since > embeddedRelease) unknownField(value, report);
    return true;
  }
  if (value === undefined || !((since && release < since) || (until && release > until))) return true;
  strayField(report, "unavailable", `is a field of ${describeReleases(since, until)}, not of 1.${release}`);
  return false;
}
