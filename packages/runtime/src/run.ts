import type { CheckOptions, Issue } from "./issue.js";
import { LimitError } from "./limits.js";
import { hintAtMisplacedFields } from "./misplaced.js";
import { optionProblem, requestedRelease } from "./options.js";
import { removeDirectives } from "./patch.js";
import { NEWEST_RELEASE } from "./release.js";
import { applyRepairs } from "./repair.js";
import { Report, type Step } from "./report.js";
import { show } from "./show.js";

const DEFAULTS: CheckOptions = {};

/** Adds an issue that concerns the whole check, which no limit on issues holds back. */
function conclude(report: Report, code: Issue["code"], message: string, severity?: Issue["severity"]): Report {
  report.explained = report.tally = undefined;
  report.error(code, "", message, severity);
  return report;
}

function noteOmittedIssues(report: Report): void {
  const { omitted, refusedBy } = report.tally ?? {};
  if (!omitted) return;
  report.source = refusedBy ?? "apiserver";
  conclude(report, "limit", `has ${omitted} more issues, which are left out`, refusedBy ? "error" : "warning");
}

/** Checks a value, and returns the report of the pass that needed no repair. Never throws. */
export function run(value: unknown, check: Step<unknown>, given: CheckOptions | undefined, custom: boolean): Report {
  let options = given ?? DEFAULTS;
  const requested = requestedRelease(options);
  const problem = given && optionProblem(given, requested);
  // A newer release has fields that we cannot know of.
  if (requested > NEWEST_RELEASE && options.unknownFields !== "ignore")
    options = { ...options, unknownFields: "warning" };
  let report = new Report(value, options, Math.min(requested, NEWEST_RELEASE), custom);
  if (problem) return conclude(report, "options", problem);
  try {
    for (;;) {
      if (options.partial) removeDirectives(report.root, report);
      if (!report.repairs) check(report.root, report);
      if (!report.repairs) break;
      const { root, repairs, defaulted } = report;
      report = new Report(applyRepairs(root, repairs), options, report.release, custom);
      report.defaulted = defaulted;
    }
    if (report.strayFields) hintAtMisplacedFields(report, check);
    if (report.tally) noteOmittedIssues(report);
  } catch (error) {
    // A limit ends the whole pass, or a cycle with two branches would take for ever. A getter may throw too.
    report.depth = Math.min(report.depth, 8);
    if (error instanceof LimitError) conclude(report, "limit", error.message);
    else conclude(report, "unchecked", `could not be checked: ${error instanceof Error ? error.message : show(error)}`);
  }
  return report;
}
