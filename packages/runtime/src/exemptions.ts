// A type's checks run wherever the type appears, but the server skips some of them in some places: it drops a field,
// overwrites it, or never reads it. The type that knows of such a place declares it, in a function `exempt<Type>`.
import { formatField, type Issue } from "./issue.js";
import { SCHEMA } from "./levels.js";
import type { Report } from "./report.js";
import type { Path, RuleContext } from "./rule-context.js";

/** A part of a value whose errors do not count. Unknown fields and wrong types still do: decoding finds them. */
export interface Exemption {
  path: Path;
  /** The fields of that part whose errors count all the same. */
  except?: readonly string[];
  /** The object is stored, but what its controller makes from it is refused. So the errors become warnings. */
  isDeferred?: boolean;
}

/** Takes the issues of the current value out of the report. They are the latest, so the search is short. */
function takeOwnIssues({ issues, path, depth }: Report): Issue[] {
  const isOwn = (issue: Issue): boolean => path.every((key, index) => index >= depth || key === issue.path[index]);
  return issues.splice(issues.findLastIndex((issue) => !isOwn(issue)) + 1);
}

/** The exemption of the innermost part that holds the issue. */
function exemptionOf({ path }: Issue, exemptions: Map<string, Exemption>): Exemption | undefined {
  for (let length = path.length; length > 0; length--) {
    const exemption = exemptions.get(formatField(path.slice(0, length)));
    if (exemption) return exemption.except?.includes(path[length] as string) ? undefined : exemption;
  }
}

/** Generated code calls this once a value and all its parts have been checked. */
export function exempt<T>(
  value: T,
  report: Report,
  exemptionsOf: (value: T, context: RuleContext) => Exemption[],
): true {
  if (report.issues.length === 0 || report.level < SCHEMA) return true;
  const exemptions = new Map(exemptionsOf(value, report).map((part) => [formatField(report.pathTo(part.path)), part]));
  for (const issue of takeOwnIssues(report)) {
    const { code, field, message, severity, source } = issue;
    // In a custom resource the rules are a controller's, and what the CRD demands is never exempt.
    const mayBeExempt = severity === "error" && source === report.source && !/^(unknown-field|unavailable)$/.test(code);
    const exemption = mayBeExempt && exemptionOf(issue, exemptions);
    if (!exemption) report.issues.push(issue);
    else if (exemption.isDeferred) report.issues.push({ ...issue, severity: "warning", source: "controller" });
    // A rule further out may have its own reason to report the field.
    else for (const key of [field, field + message]) report.explained?.delete(key);
  }
  return true;
}
