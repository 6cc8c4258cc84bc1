// Names that released packages import, and that nothing here uses any more. Those packages may be installed beside a
// newer runtime.
import { passesByFormat } from "./custom/passes-by-format.js";
import { takeOwnIssues } from "./exemptions.js";
import type { Issue, PathSegment } from "./issue.js";
import type { Report } from "./report.js";
import { string } from "./shape/collections.js";

export { supportedValue as oneOf } from "./shape/constraints.js";

/** @deprecated Use `passesByFormat`. */
export function formattedString(value: unknown, report: Report): boolean {
  return !passesByFormat(value, report, "string") && string(value, report);
}

/** @deprecated Declare an `Exemption`. */
export function withdraw(report: Report, isExcused: (path: PathSegment[], issue: Issue) => unknown): void {
  for (const issue of takeOwnIssues(report)) {
    if (issue.code === "unknown-field" || !isExcused(issue.path.slice(report.depth), issue)) report.issues.push(issue);
  }
}

/** @deprecated Use `errorsOf`. */
export function isFaulty(field: string, report: Report): boolean {
  const prefix = report.pathTo(field);
  return report.issues.some(({ path, severity }) => severity === "error" && prefix.every((key, i) => key === path[i]));
}
