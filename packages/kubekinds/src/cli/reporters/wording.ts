// The phrases that several reporters share.

import { isAbsolute, relative, sep } from "node:path";
import { describeObject, wordIssue } from "@kubekinds/cluster/internal";
import type { Span } from "@kubekinds/repository/internal";
import { findFolderWith, STANDARD_INPUT } from "@kubekinds/repository/internal/files";
import type { LocatedIssue, Resource } from "../../pipeline/result.js";
import { count } from "../terminal.js";
import type { Summary } from "./reporter.js";

/** Such as `Deployment shop/web`. Empty where there is no object. With an issue in another file, it has the object's own place. */
export function describeResource(resource: Resource, issue?: LocatedIssue): string {
  const { root, template, file, line, callLine } = resource;
  const source = callLine
    ? `${root ?? file}:${callLine}`
    : [root, template].filter(Boolean).join(", ") || (issue?.file && `${file}:${line}`);
  return [describeObject(resource), source && `(rendered from ${source})`].filter(Boolean).join(" ");
}

/** Gives a file's path from the root of the git repository, which is how GitHub finds it. Undefined if it lies outside. */
export function pathsInRepository(): (file: string) => string | undefined {
  const root = findFolderWith(".git") ?? ".";
  return (file) => {
    if (file === STANDARD_INPUT.name) return file;
    const path = relative(root, file);
    return isAbsolute(path) || path.startsWith(`..${sep}`) ? undefined : path.replaceAll(sep, "/");
  };
}

/** Standard input is no file of a repository, so Helm's output there is annotated on its template. */
export function placeInRepository(resource: Resource, issue: LocatedIssue): { file: string; span: Span; note: string } {
  const { file, template } = resource;
  if (!template || file !== STANDARD_INPUT.name) return { file: issue.file ?? file, span: issue, note: "" };
  const span = { line: 1, column: 1, endLine: 1, endColumn: 2 };
  return { file: template, span, note: ` (at ${file}:${issue.line}:${issue.column})` };
}

export function describeOmitted(omitted: number): string {
  return `${count(omitted, "more issue")} left out, past the limits of a report`;
}

export function describeIssue(issue: LocatedIssue): string {
  return wordIssue(issue, ({ file, line, column }) => `${file}:${line}:${column}`);
}

/** One line, or none. */
export function describeUnrendered({ unrendered = {} }: Summary): string {
  const counts = Object.entries(unrendered).map(([kind, amount]) => count(amount, kind));
  return counts.length > 0
    ? `--render would also check, or name as unchecked, the output of ${counts.join(", ")}\n`
    : "";
}

export function describeSummary(summary: Summary): string {
  const { files, valid, invalid, skipped, error, warnings, omitted, ignored, unchecked } = summary;
  const parts = [`${valid} valid`, `${invalid} invalid${unchecked ? ` (${unchecked} unchecked)` : ""}`];
  if (skipped > 0) parts.push(`${skipped} skipped`);
  if (error > 0) parts.push(`${error} unreadable`);
  if (warnings > 0) parts.push(count(warnings, "warning"));
  if (ignored) parts.push(`${count(ignored, "issue")} ignored`);
  return `${parts.join(", ")} in ${count(files, "file")}${omitted ? `; ${describeOmitted(omitted)}` : ""}`;
}
