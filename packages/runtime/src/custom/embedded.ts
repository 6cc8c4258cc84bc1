import type { Issue } from "../issue.js";
import { FULL } from "../levels.js";
import type { Report, Validator } from "../report.js";
import { atMostLevel } from "../shape/constraints.js";

type Paths = readonly (readonly string[])[];

export interface Embedding {
  /** The validator of the shared type, and how deeply it checks. */
  shared: Validator;
  level: number;
  /** The newest release whose fields the shared type had when it was compared with the CRD. */
  release: number;
  /** What the CRD demands besides. */
  narrower?: Validator;
  /** Paths where the CRD takes any value. `*` is any item, field or map value. */
  wider?: Paths;
}

/**
 * The server stores whatever stands where the CRD takes any value. So what the shared type found there matters only if
 * we know that the controller decodes it as that type. It then skips an unknown field in silence, which earns a warning.
 */
function reattributePreserved(report: Report, earlier: number, wider: Paths, isControllerKnown: boolean): void {
  const { depth, issues } = report;
  const isPreserved = ({ path }: Issue): boolean =>
    wider.some(
      (free) => path.length >= depth + free.length && free.every((key, i) => key === "*" || key === path[depth + i]),
    );
  for (const issue of issues.splice(earlier)) {
    const severity = issue.code === "unknown-field" ? "warning" : issue.severity;
    if (!isPreserved(issue)) issues.push(issue);
    else if (isControllerKnown) issues.push(Object.assign(issue, { severity, source: "controller" }));
  }
}

/** Checks a value whose schema in the CRD is a copy of a shared type, such as a pod template. */
export function embedded(
  value: unknown,
  report: Report,
  { shared, level, release, narrower, wider }: Embedding,
): boolean {
  // The CRD's own demands come first, so that a fault which both find is reported as the server's.
  const fitsCrd = value == null || !narrower || narrower(value, report);
  const { misshapenDepth, source, embeddedRelease } = report;
  const earlier = report.issues.length;
  report.source = "controller";
  report.embeddedRelease = release;
  const fits = atMostLevel(value, report, level, shared);
  report.source = source;
  report.embeddedRelease = embeddedRelease;
  if (!wider || report.issues.length === earlier) return fits && fitsCrd;
  reattributePreserved(report, earlier, wider, level === FULL);
  if (report.issues.length > earlier || level === FULL || report.repairs) return fits && fitsCrd;
  report.misshapenDepth = misshapenDepth;
  return fitsCrd;
}
