import type { CheckOptions, Issue } from "./issue.js";
import { LimitError } from "./limits.js";
import { hintAtMisplacedFields } from "./misplaced.js";
import { removeDirectives } from "./patch.js";
import { describeReleases, NEWEST_RELEASE, OLDEST_RELEASE, parseMinorVersion } from "./release.js";
import { applyRepairs } from "./repair.js";
import { Report, type Step } from "./report.js";
import { show } from "./show.js";

/** The minor version that the options name, which may be newer than any shipped. NaN if they name none. */
export function requestedRelease({ kubernetesVersion }: CheckOptions): number {
  return kubernetesVersion === undefined ? NEWEST_RELEASE : parseMinorVersion(kubernetesVersion);
}

/** The options that take one of a few words. */
const CHOICES = { unknownFields: ["error", "warning", "ignore"], level: ["full", "schema"], subresource: ["status"] };

/** Why nothing can be checked with these options, if that is so. */
export function optionProblem(options: CheckOptions, release: number): string | undefined {
  const problem = (name: keyof CheckOptions, expected: string): string =>
    `${name} is ${show(options[name])}, but must be ${expected}`;
  if (!(release >= OLDEST_RELEASE))
    return problem("kubernetesVersion", `a string that names ${describeReleases()}, or newer`);
  let name: keyof typeof CHOICES;
  for (name in CHOICES) {
    const choice = options[name];
    if (choice && !CHOICES[name].includes(choice)) return problem(name, CHOICES[name].map(show).join(" or "));
  }
}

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
