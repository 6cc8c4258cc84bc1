import { asIssue, type Finding } from "@kubekinds/cluster/internal";
import {
  type DocumentView,
  judgeProblem,
  MASKED,
  type Manifest,
  type ManifestRequest,
  type ObjectReference,
  type Origin,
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
  findValue,
  frameOf,
  MAX_MESSAGE_LENGTH,
  noteOn,
  type Spot,
  shorten,
  shortenPath,
  shortenReference,
  spanOf,
  spotAt,
} from "./spot.js";

const originOf = (manifest: Manifest): Origin | undefined =>
  manifest.isManifest ? manifest.input.trace?.(manifest, []) : undefined;

function shownPath(manifest: Manifest, path: Readonly<Path>): Pick<Issue, "path" | "field"> {
  const origin = originOf(manifest);
  const keys = (manifest.view?.mask?.path(path) ?? path).map((key) =>
    typeof key === "string" ? (origin?.redactName?.(key) ?? key) : key,
  );
  const shown = shortenPath(keys);
  return { path: shown, field: formatField(shown) };
}

/** A sound object has a true name. In a broken Secret, a value may have run into it. */
function shownReference(manifest: Manifest, isSound: boolean, origin: Origin | undefined): ObjectReference {
  const reference = (isSound ? undefined : manifest.view?.mask?.reference(manifest.reference)) ?? manifest.reference;
  const shown = (part: string | null): string | null => part && (origin?.redactName?.(part) ?? part);
  return shortenReference({ ...reference, name: shown(reference.name), namespace: shown(reference.namespace) });
}

function relatedPlace(manifest: Manifest, path: Readonly<Path>, spot: Spot = findSpot(manifest, path)): RelatedPlace {
  const { file, line, column } = spanOf(spot);
  return {
    file,
    line,
    column,
    ...shownReference(manifest, false, originOf(manifest)),
    field: shownPath(manifest, path).field,
  };
}

function markProblem(manifest: Manifest, problem: Problem, options: PipelineOptions): [Finding, Spot] {
  const { code, offset, path = [] } = problem;
  const { severity, message } = judgeProblem(problem, manifest, options.repeatedKeys);
  const issue: Finding = { path, code, message, severity, source: "apiserver" };
  const range = { start: offset, end: offset + String(path.at(-1) ?? " ").length };
  const origin = manifest.input.trace?.(manifest, path);
  if (origin?.isForeign) return [issue, spotAt(manifest, path, origin)];
  const template = origin && "file" in origin ? origin : undefined;
  return [issue, { manifest, view: manifest.view as DocumentView, range, template, origin: template }];
}

function newResource(manifest: Manifest, hasIssues: boolean): Resource {
  const { input, skipped, surroundings } = manifest;
  const origin = originOf(manifest);
  const reference = shownReference(manifest, !hasIssues && !skipped, origin);
  const template = surroundings?.template && { template: shorten(surroundings.template) };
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
    ...(origin?.isForeign && template),
    ...(call && { callLine: call.line }),
    ...reference,
    status,
    ...(skipped && { reason: skipped }),
    issues: [],
  };
}

function withRootIssue(result: Result, rootIssue: RootIssue): Result {
  const { line, root, origin } = rootIssue;
  const issue = asIssue(findingOf(rootIssue));
  const message = shorten(issue.message, MAX_MESSAGE_LENGTH);
  const spot = origin && "manifest" in origin ? spotAt(origin.manifest, [], origin) : undefined;
  const { file: _, ...span } = spot ? spanOf(spot) : { file: "", line, column: 1, endLine: line, endColumn: 2 };
  Object.assign(result.resource, root).issues.push({ ...issue, message, ...span });
  if (!spot) return result;
  // What helm refuses never reaches an object, so nothing tells whether it was meant for a Secret.
  return { ...result, frame: () => frameOf(spot, true), written: () => writtenAt(spot) };
}

function writtenAt({ manifest, view, range, origin }: Spot): Written[] {
  const { line } = view.map.position(range.start);
  return [manifest, ...(origin?.outer ? [origin.outer] : [])].map((each) => ({ manifest: each, line }));
}

function messageOf(manifest: Manifest, finding: Finding, spot: Spot, substitutes: boolean): string {
  const issue = asIssue(finding);
  const { origin, located } = spot;
  // An issue between two objects does not list what it quotes, which is the name at its place.
  const quoted = issue.quoted ?? (finding.related ? [located?.scalar?.value] : []);
  const mask = manifest.view?.mask;
  let message = mask?.message(issue.message, quoted) ?? issue.message;
  const isSecret = (value: unknown): boolean =>
    origin?.value === "secret" || origin?.redact?.(String(value)) === MASKED;
  for (const value of quoted.filter(isSecret))
    message = message.includes(JSON.stringify(value))
      ? message.replaceAll(JSON.stringify(value), MASKED)
      : message.replace(String(value), MASKED);
  // A chart may well take a template as a value.
  const written = `${located?.scalar?.value}`;
  // A deployer's own object has said whether variables are filled in.
  const isPlainText = manifest.input.isPastSubstitution || (manifest.input.isAskedFor && !substitutes);
  const isSilent = (origin?.value && (mask || written.includes("{{"))) || (isPlainText && written.includes("${"));
  message += isSilent || isSecret(located?.scalar?.value) ? "" : noteOn(issue, spot, substitutes);
  // The message may name the other object, or a field that a patch has copied.
  const other = (finding.related?.member.request as ManifestRequest | undefined)?.manifest;
  for (const each of [origin?.redact ? origin : originOf(manifest), other && originOf(other)])
    message = each?.redact?.(message) ?? message;
  return shorten(message, MAX_MESSAGE_LENGTH);
}

/** Joins what the checks found to the faults of the text, and gives each its place, in the order of the text. */
export async function locateIssues({ manifest, findings }: Verdict, options: PipelineOptions): Promise<Result> {
  const { problems, input } = manifest;
  const hasIssues = findings.length + problems.length > 0;
  const resource = newResource(manifest, hasIssues);
  if (input.rootIssue) return withRootIssue({ resource, manifest }, input.rootIssue);
  if (manifest.skipped ? findings.length === 0 : !hasIssues) return { resource, manifest };
  const marked = problems.map((problem) => markProblem(manifest, problem, options));
  for (const finding of findings) {
    marked.push([finding, findSpot(manifest, finding.path, finding.code)]);
  }
  const substitutes = (options.variables ?? input.variables) !== undefined;
  /** The spot that the report shows, and then any in the template's output. */
  const spots = new Map<LocatedIssue, [Spot, ...Spot[]]>();
  for (const [finding, traced] of marked) {
    const { path, code, severity, source, related } = finding;
    const value = traced.origin?.refine && path.length > 0 ? await findValue(manifest, traced, finding) : undefined;
    const spot = value ?? traced;
    const { file, ...span } = spanOf(spot);
    const located: LocatedIssue = {
      ...shownPath(manifest, path),
      code,
      message: messageOf(manifest, finding, spot, substitutes),
      severity,
      source,
      ...(file !== resource.file && { file }),
      ...span,
    };
    if (related) located.related = relatedPlace((related.member.request as ManifestRequest).manifest, related.path);
    else if (value && !traced.origin?.isForeign) located.related = relatedPlace(manifest, path, traced);
    spots.set(located, value ? [value, traced] : [traced]);
  }
  for (const { related } of findings) (related?.member.request as ManifestRequest | undefined)?.manifest.release();
  resource.issues = [...spots.keys()].sort((a, b) => a.line - b.line || a.column - b.column);
  const isSecret = manifest.view?.mask !== undefined;
  const frame: Result["frame"] = (issue) => frameOf(spots.get(issue)?.[0] as Spot, isSecret);
  return { resource, manifest, frame, written: (issue) => spots.get(issue)?.flatMap(writtenAt) ?? [] };
}
