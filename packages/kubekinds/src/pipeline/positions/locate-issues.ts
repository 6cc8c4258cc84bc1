import { asIssue, type Finding, type Place } from "@kubekinds/cluster/internal";
import {
  type DocumentView,
  judgeProblem,
  type Manifest,
  type ManifestRequest,
  type ObjectReference,
  type RootIssue,
} from "@kubekinds/repository/internal";
import type { Issue } from "@kubekinds/runtime";
import { formatField } from "@kubekinds/runtime/internal";
import type { Path, Problem } from "@kubekinds/yaml/internal";
import type { LocatedIssue, RelatedPlace, Resource, Result, Written } from "../result.js";
import type { PipelineOptions } from "../validate-texts.js";
import { findingOf, type Verdict } from "../verdicts.js";
import {
  findSpot,
  frameOf,
  MAX_MESSAGE_LENGTH,
  noteOn,
  type Spot,
  shorten,
  shortenPath,
  shortenReference,
  spanOf,
} from "./spot.js";

function shownPath(manifest: Manifest, path: Readonly<Path>): Pick<Issue, "path" | "field"> {
  const shown = shortenPath(manifest.view?.mask?.path(path) ?? path);
  return { path: shown, field: formatField(shown) };
}

/** A sound object has a true name. In a broken Secret, a value may have run into it. */
function shownReference(manifest: Manifest, isSound: boolean): ObjectReference {
  return shortenReference(
    (isSound ? undefined : manifest.view?.mask?.reference(manifest.reference)) ?? manifest.reference,
  );
}

function relatedPlace({ member, path }: Place): RelatedPlace {
  const { manifest } = member.request as ManifestRequest;
  const { file, line, column } = spanOf(findSpot(manifest, path));
  return { file, line, column, ...shownReference(manifest, false), field: shownPath(manifest, path).field };
}

function markProblem(manifest: Manifest, problem: Problem, options: PipelineOptions): [Finding, Spot] {
  const { code, offset, path = [] } = problem;
  const { severity, message } = judgeProblem(problem, manifest.input.kustomize, options.repeatedKeys);
  const issue: Finding = { path, code, message, severity, source: "apiserver" };
  const range = { start: offset, end: offset + String(path.at(-1) ?? " ").length };
  const origin = manifest.input.trace?.(manifest, path);
  const template = origin && "file" in origin ? origin : undefined;
  return [issue, { manifest, view: manifest.view as DocumentView, range, template }];
}

function newResource(manifest: Manifest, hasIssues: boolean): Resource {
  const { input, skipped, surroundings } = manifest;
  const reference = shownReference(manifest, !hasIssues && !skipped);
  const template = surroundings?.template && { template: shorten(surroundings.template) };
  const origin = manifest.isManifest ? input.trace?.(manifest, []) : undefined;
  const written = origin && "manifest" in origin ? origin.manifest : manifest;
  const { file, line = 1 } =
    origin && "file" in origin
      ? origin
      : { file: written.input.name, line: input.unread?.excerpt?.line ?? written.line };
  const status = skipped ? (input.unread?.status ?? "skipped") : "valid";
  const root = input.trace && !(input.module && file === input.name) ? { root: input.name } : template;
  const call = origin && "file" in origin ? origin.calls?.find((each) => each.file === input.name) : undefined;
  return {
    file,
    line,
    ...root,
    ...(call && { callLine: call.line }),
    ...reference,
    status,
    ...(skipped && { reason: skipped }),
    issues: [],
  };
}

function addRootIssue(resource: Resource, rootIssue: RootIssue): void {
  const { line, root } = rootIssue;
  const issue = asIssue(findingOf(rootIssue));
  const message = shorten(issue.message, MAX_MESSAGE_LENGTH);
  Object.assign(resource, root).issues.push({ ...issue, message, line, column: 1, endLine: line, endColumn: 2 });
}

/** Joins what the checks found to the faults of the text, and gives each its place, in the order of the text. */
export function locateIssues({ manifest, findings }: Verdict, options: PipelineOptions): Result {
  const { problems } = manifest;
  const hasIssues = findings.length + problems.length > 0;
  const resource = newResource(manifest, hasIssues);
  if (manifest.input.rootIssue) addRootIssue(resource, manifest.input.rootIssue);
  if (manifest.skipped ? findings.length === 0 : !hasIssues) return { resource, manifest };
  const marked = problems.map((problem) => markProblem(manifest, problem, options));
  for (const finding of findings) {
    marked.push([finding, findSpot(manifest, finding.path, finding.code)]);
  }
  const substitutes = (options.variables ?? manifest.input.variables) !== undefined;
  const spots = new Map<LocatedIssue, Spot>();
  for (const [finding, spot] of marked) {
    const issue = asIssue(finding);
    const { file, ...span } = spanOf(spot);
    // An issue between two objects does not list what it quotes, which is the name at its place.
    const quoted = issue.quoted ?? (finding.related ? [spot.located?.scalar?.value] : []);
    const masked = manifest.view?.mask?.message(issue.message, quoted) ?? issue.message;
    const message = shorten(masked + noteOn(issue, spot, substitutes), MAX_MESSAGE_LENGTH);
    const located: LocatedIssue = {
      ...shownPath(manifest, issue.path),
      code: issue.code,
      message,
      severity: issue.severity,
      source: issue.source,
      ...(file !== resource.file && { file }),
      ...span,
    };
    if (finding.related) located.related = relatedPlace(finding.related);
    spots.set(located, spot);
  }
  for (const { related } of findings) (related?.member.request as ManifestRequest | undefined)?.manifest.release();
  resource.issues = [...spots.keys()].sort((a, b) => a.line - b.line || a.column - b.column);
  const written = (issue: LocatedIssue): Written => {
    const { manifest, view, range } = spots.get(issue) as Spot;
    return { manifest, line: view.map.position(range.start).line };
  };
  return { resource, manifest, frame: (issue) => frameOf(spots.get(issue) as Spot), written };
}
