import type { Issue } from "@kubekinds/runtime";
import { formatField } from "@kubekinds/runtime/internal";
import type { Path, Problem } from "@kubekinds/yaml/internal";
import type { InputText } from "../documents/input-text.js";
import type { Subject } from "../objects/subject.js";
import type { PipelineOptions } from "../options.js";
import type { Identity, LocatedIssue, RelatedPlace, Resource, Result, Written } from "../result.js";
import type { Verdict } from "../verdicts/judge-set.js";
import type { Finding } from "../verdicts/object-set.js";
import type { DocumentView } from "./document-view.js";
import { MAX_MESSAGE_LENGTH, shorten, shortenIdentity, shortenPath } from "./shorten.js";
import { findSpot, frameOf, noteOn, placeOf, type Spot } from "./spot.js";

function shownPath(subject: Subject, path: Readonly<Path>): Pick<Issue, "path" | "field"> {
  const shown = shortenPath(subject.view?.mask?.path(path) ?? path);
  return { path: shown, field: formatField(shown) };
}

/** A sound object has a true name. In a broken Secret, a value may have run into it. */
function shownIdentity(subject: Subject, isSound: boolean): Identity {
  return shortenIdentity((isSound ? undefined : subject.view?.mask?.identity(subject.identity)) ?? subject.identity);
}

function relatedPlace({ subject, path }: NonNullable<Finding["related"]>): RelatedPlace {
  const { file, line, column } = placeOf(findSpot(subject, path));
  return { file, line, column, ...shownIdentity(subject, false), field: shownPath(subject, path).field };
}

function markProblem(
  subject: Subject,
  { code, message, offset, path = [] }: Problem,
  options: PipelineOptions,
): [Finding, Spot] {
  const severity = (code === "duplicate" && options.repeatedKeys) || "error";
  const issue: Issue = { path, field: "", code, message, severity, source: "apiserver" };
  const range = { start: offset, end: offset + String(path.at(-1) ?? " ").length };
  const origin = subject.input.trace?.(subject, path);
  const template = origin && "file" in origin ? origin : undefined;
  return [{ issue }, { subject, view: subject.view as DocumentView, range, template }];
}

function newResource(subject: Subject, hasIssues: boolean): Resource {
  const { input, skipped, surroundings } = subject;
  const identity = shownIdentity(subject, !hasIssues && !skipped);
  const template = surroundings?.template && { template: shorten(surroundings.template) };
  const origin = subject.isManifest ? input.trace?.(subject, []) : undefined;
  const written = origin && "subject" in origin ? origin.subject : subject;
  const { file, line = 1 } = origin && "file" in origin ? origin : { file: written.input.name, line: written.line };
  const status = skipped ? (input.unread?.status ?? "skipped") : "valid";
  const root = input.trace ? { root: input.name } : template;
  return { file, line, ...root, ...identity, status, ...(skipped && { reason: skipped }), issues: [] };
}

function locateRootIssue({ message, severity, line }: NonNullable<InputText["rootIssue"]>): LocatedIssue {
  const span = { line, column: 1, endLine: line, endColumn: 2 };
  const code = severity === "error" ? "invalid" : "unchecked";
  return { path: [], field: "", code, message, severity, source: "apiserver", ...span };
}

/** Joins what the checks found to the faults of the text, and gives each its place, in the order of the text. */
export function locateIssues({ subject, findings }: Verdict, options: PipelineOptions): Result {
  const { isManifest, problems } = subject;
  const hasIssues = findings.length + problems.length > 0;
  const resource = newResource(subject, hasIssues);
  if (subject.input.rootIssue) resource.issues.push(locateRootIssue(subject.input.rootIssue));
  if (subject.skipped || !hasIssues) return { resource, isManifest };
  const marked = problems.map((problem) => markProblem(subject, problem, options));
  for (const finding of findings) {
    marked.push([finding, findSpot(subject, finding.issue.path, finding.issue.code)]);
  }
  const substitutes = (options.variables ?? subject.input.variables) !== undefined;
  const spots = new Map<LocatedIssue, Spot>();
  for (const [{ issue, related }, spot] of marked) {
    const { file, ...span } = placeOf(spot);
    const masked = subject.view?.mask?.message(issue.message) ?? issue.message;
    const message = shorten(masked + noteOn(issue, spot, substitutes), MAX_MESSAGE_LENGTH);
    const located: LocatedIssue = {
      ...issue,
      ...shownPath(subject, issue.path),
      message,
      ...(file !== resource.file && { file }),
      ...span,
    };
    if (related) located.related = relatedPlace(related);
    spots.set(located, spot);
  }
  for (const { related } of findings) related?.subject.release();
  resource.issues = [...spots.keys()].sort((a, b) => a.line - b.line || a.column - b.column);
  const written = (issue: LocatedIssue): Written => {
    const { subject, view, range } = spots.get(issue) as Spot;
    return { subject, line: view.map.position(range.start).line };
  };
  return { resource, isManifest, frame: (issue) => frameOf(spots.get(issue) as Spot), written };
}
