import type { Issue } from "../issue.js";
import type { Report, Rule, Validator } from "../report.js";
import { atMostLevel } from "../shape/constraints.js";

/** What a rule finds, the server stores all the same, and only the controller stumbles on. */
export function asController<T>(value: T, report: Report, rule: Rule<T>): true {
  const { source } = report;
  report.source = "controller";
  rule(value, report);
  report.source = source;
  return true;
}

export interface Embedding {
  /** The validator of the shared type, and how deeply it checks. */
  shared: Validator;
  level: number;
  /** The newest release whose fields the shared type had when it was compared with the CRD. */
  release: number;
  /** What the CRD demands besides. */
  narrower?: Validator;
  /** Paths below which the CRD takes anything. `*` is any item or map value. */
  wider?: readonly (readonly string[])[];
}

/** Checks a value whose schema in the CRD is a copy of a shared type, such as a pod template. */
export function embedded(
  value: unknown,
  report: Report,
  { shared, level, release, narrower, wider }: Embedding,
): boolean {
  // The CRD's own demands come first, so that a fault which both find is reported as the server's.
  const fitsCrd = value == null || !narrower || narrower(value, report);
  const { depth, source, embeddedRelease } = report;
  const earlier = report.issues.length;
  report.source = "controller";
  report.embeddedRelease = release;
  const fits = atMostLevel(value, report, level, shared);
  report.source = source;
  report.embeddedRelease = embeddedRelease;
  if (wider && report.issues.length > earlier) {
    const isFree = ({ path }: Issue): boolean =>
      wider.some(
        (free) => path.length > depth + free.length && free.every((key, i) => key === "*" || key === path[depth + i]),
      );
    for (const issue of report.issues.splice(earlier)) {
      if (!isFree(issue)) report.issues.push(issue);
      else if (issue.code !== "unknown-field") report.issues.push({ ...issue, source: "controller" });
    }
  }
  return fits && fitsCrd;
}
