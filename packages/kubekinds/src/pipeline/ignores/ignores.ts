import type { Manifest } from "@kubekinds/repository/internal";
import type { LocatedIssue, Resource, Result, Written } from "../result.js";

/** An ignore that no issue needed, at the line where it is written. */
export interface UnusedIgnore {
  file: string;
  line: number;
  message: string;
}

/** An issue with all that an ignore may go by. */
export interface Candidate {
  issue: LocatedIssue;
  resource: Resource;
  written: Written | undefined;
}

/** One way to accept issues: rules, comments or a baseline. */
export interface Ignores {
  /** Called for every object, before `accepts` is for its issues. */
  visit?(manifest: Manifest, resource: Resource): void;
  accepts(candidate: Candidate): boolean;
  /** Called once, after the last object. */
  unused(): Iterable<UnusedIgnore>;
}

export const UNKNOWN_KIND = "an unknown kind";

/** Takes out of a result the issues that are accepted. The first of the ignores to accept one has used it up. */
export function applyIgnores(manifest: Manifest, { resource, written }: Result, all: readonly Ignores[]): void {
  for (const ignores of all) ignores.visit?.(manifest, resource);
  const { issues } = resource;
  if (issues.length === 0) return;
  resource.issues = issues.filter((issue) => {
    const places = written?.(issue) ?? [undefined];
    return !all.some((ignores) => places.some((written) => ignores.accepts({ issue, resource, written })));
  });
  if (resource.issues.length < issues.length) resource.ignored = issues.length - resource.issues.length;
  // With nothing to check it by, the object is not known to be valid.
  if (resource.issues.length === 0 && issues.some(({ code }) => code === "unknown-kind")) {
    Object.assign(resource, { status: "skipped", reason: UNKNOWN_KIND });
  }
}

export function unusedResult({ file, line, message }: UnusedIgnore, severity: "error" | "warning"): Result {
  const span = { line, column: 1, endLine: line, endColumn: 2 };
  const resource: Resource = {
    file,
    line,
    apiVersion: null,
    kind: null,
    name: null,
    namespace: null,
    ...(severity === "error" ? { status: "invalid" } : { status: "skipped", reason: "an unused ignore" }),
    issues: [{ path: [], field: "", code: "options", message, severity, source: "apiserver", ...span }],
  };
  return { resource };
}
