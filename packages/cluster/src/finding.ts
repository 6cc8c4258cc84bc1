import type { Issue } from "@kubekinds/runtime";
import { formatField, MAX_ISSUES, type PathSegment } from "@kubekinds/runtime/internal";
import type { Member } from "./store/member.js";

/** A field of another object. */
export interface Place {
  member: Member;
  path: PathSegment[];
}

/** An issue that may involve a second object. Its message names that object, and `related` finds it. */
export interface Finding extends Omit<Issue, "field"> {
  related?: Place | undefined;
}

/** The server stores the object, and what should run it never will. */
export function controllerError(code: Issue["code"], path: PathSegment[], message: string, related?: Place): Finding {
  return { path, code, message, severity: "error", source: "controller", related };
}

export function warning(code: Issue["code"], path: PathSegment[], message: string, related?: Place): Finding {
  return { path, code, message, severity: "warning", source: "apiserver", related };
}

/** The limit on the issues of one object holds for those with other objects too. */
export function withinLimit(findings: Finding[]): Finding[] {
  if (findings.length <= MAX_ISSUES) return findings;
  const counts = { error: 0, warning: 0 };
  const kept: Finding[] = [];
  const omitted: Finding[] = [];
  for (const finding of findings) (counts[finding.severity]++ < MAX_ISSUES ? kept : omitted).push(finding);
  if (omitted.length === 0) return kept;
  const note = warning("limit", [], `has ${omitted.length} more issues with other objects, which are left out`);
  const error = omitted.find(({ severity }) => severity === "error");
  return [...kept, error ? { ...note, severity: "error", source: error.source } : note];
}

/** The finding as an issue of a value that holds its object at `base`, as a List does. */
export function asIssue({ related: _related, ...finding }: Finding, base: readonly PathSegment[] = []): Issue {
  const path = [...base, ...finding.path];
  return { ...finding, path, field: formatField(path) };
}
