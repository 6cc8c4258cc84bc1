import type { CheckOptions, Issue } from "./issue.js";
import { LimitError } from "./limits.js";
import { hintAtMisplacedFields } from "./misplaced.js";
import { removeDirectives } from "./patch.js";
import { describeReleases, NEWEST_RELEASE, parseRelease } from "./release.js";
import { applyRepairs } from "./repair.js";
import { Report, type Step } from "./report.js";
import { show } from "./show.js";

const DEFAULTS: CheckOptions = {};

function optionProblem(
  { kubernetesVersion, unknownFields, level }: CheckOptions,
  release?: number,
): string | undefined {
  if (!release)
    return `kubernetesVersion is ${show(kubernetesVersion)}, but must be a string that names one of ${describeReleases()}`;
  if (unknownFields && !["error", "warning", "ignore"].includes(unknownFields)) {
    return `unknownFields is ${show(unknownFields)}, but must be "error", "warning" or "ignore"`;
  }
  if (level && level !== "full" && level !== "schema") return `level is ${show(level)}, but must be "full" or "schema"`;
}

/** Checks a value, and returns the report of the pass that needed no repair. Never throws. */
export function run(value: unknown, check: Step<unknown>, given: CheckOptions | undefined, custom: boolean): Report {
  const options = given ?? DEFAULTS;
  const release = options.kubernetesVersion === undefined ? NEWEST_RELEASE : parseRelease(options.kubernetesVersion);
  let report = new Report(value, options, release ?? 0, custom);
  const problem = given && optionProblem(options, release);
  if (problem) {
    report.error("options", "", problem);
    return report;
  }
  try {
    for (;;) {
      if (options.partial) removeDirectives(report.root, report);
      if (!report.repairs) check(report.root, report);
      if (!report.repairs) break;
      report = new Report(applyRepairs(report.root, report.repairs), options, report.release, custom);
    }
    if (report.issues.length > 0) hintAtMisplacedFields(report, check);
  } catch (error) {
    // A limit ends the whole pass, or a cycle with two branches would take for ever. A getter may throw too.
    const [code, message]: [Issue["code"], string] =
      error instanceof LimitError
        ? ["limit", error.message]
        : ["unchecked", `could not be checked: ${error instanceof Error ? error.message : show(error)}`];
    report.depth = Math.min(report.depth, 8);
    report.explained = undefined;
    report.error(code, "", message);
  }
  return report;
}
