// The verdict on a replace or an apply: from a manifest and what came before it to the two stored forms that the
// server's update rules compare.
import {
  type Fields,
  formatField,
  isObject,
  isRefusal,
  type PathSegment,
  run,
  show,
  toPlain,
} from "@kubekinds/runtime/internal";
import type { CheckOptions, Issue } from "../issue.js";
import { unprunedNulls } from "./applied-types.js";
import { beforeUpdate } from "./before-update.js";
import { asServerSideIssue, checkApply } from "./check-apply.js";
import { afterClientSideApply, withWrappedIntegers } from "./client-side-apply.js";
import { conflictIssues } from "./conflicts.js";
import { applyOffline, type EarlierApply, earlierApplies, isLive } from "./earlier-apply.js";
import { metadataOf } from "./last-applied.js";
import { atManifestPath } from "./manifest-paths.js";
import { PatchError } from "./patch-error.js";
import { contextOf, decodingFaults, prepareForCreate, read, storedForm } from "./stored-form.js";
import { type KindWithFacts, runKind, type Strategy, type Update } from "./strategy.js";

function issueAt(
  path: PathSegment[],
  code: Issue["code"],
  message: string,
  severity: Issue["severity"] = "error",
): Issue {
  return { path, field: formatField(path), code, message, severity, source: "apiserver" };
}

function optionProblem({ kind }: KindWithFacts, options: CheckOptions): string | undefined {
  const { previous, apply, partial, fieldManager = "", forceConflicts = false } = options;
  if (typeof fieldManager !== "string") return `fieldManager is ${show(fieldManager)}, but must be a name`;
  if (typeof forceConflicts !== "boolean")
    return `forceConflicts is ${show(forceConflicts)}, but must be true or false`;
  if (apply && apply !== "server" && apply !== "client")
    return `apply is ${show(apply)}, but must be "server" or "client"`;
  if (previous != null && (!isObject(previous) || (previous.kind ?? kind) !== kind))
    return `previous must be the earlier ${kind}`;
  if (previous != null && partial)
    return "previous cannot be given with partial; leave partial out to judge an apply, or check the result of merge()";
}

/** Judges the object that the server has once it has merged the request into the stored one. */
function judgeRequest(update: Omit<Update, "next">, request: unknown): Issue[] {
  const { kind, strategy, manifest, manifestIssues, context } = update;
  const previous = toPlain(update.previous) as Fields;
  const next = storedForm(kind, strategy, read(kind, request, context.options), context);
  if (strategy.statusSubresource) {
    if (previous.status === undefined) delete next.status;
    else next.status = toPlain(previous.status);
  }
  const inManifest = new Set(manifestIssues);
  return beforeUpdate({ ...update, next, previous, context: { ...context, request } }).map((issue) =>
    request === manifest || inManifest.has(issue) ? issue : atManifestPath(issue, strategy.structure, manifest, next),
  );
}

function judgeApply(update: Omit<Update, "next">, earlier: EarlierApply, apply: "server" | "client"): Issue[] {
  const { kind, strategy, manifest, manifestIssues, previous, context } = update;
  try {
    if (apply === "server") {
      const { object } = applyOffline(strategy.structure, previous, manifest, earlier);
      const nulls = unprunedNulls(kind, strategy, object, context.options);
      const inManifest = nulls.map((issue) => atManifestPath(issue, strategy.structure, manifest, object));
      return [...inManifest, ...judgeRequest(update, object)];
    }
    const versions = { original: earlier.manifest, modified: manifest, current: previous };
    return judgeRequest(update, afterClientSideApply(strategy, versions));
  } catch (error) {
    if (!(error instanceof PatchError)) throw error;
    return [...manifestIssues, issueAt(error.path, "invalid", error.message)];
  }
}

function judge(kind: KindWithFacts, strategy: Strategy, value: unknown, given: CheckOptions): Issue[] {
  const { previous: earlier, apply, ...options } = given;
  const problem = optionProblem(kind, given);
  if (problem) return [issueAt([], "options", problem)];
  const manifestReport = runKind(kind, value, options);
  const { issues } = manifestReport;
  const manifestIssues = apply === "server" ? issues.map((issue) => asServerSideIssue(issue, strategy)) : issues;
  // A custom resource's wrong type may be excused, if it is unchanged.
  const isUnreadable = ({ code }: Issue): boolean => !strategy.custom || code !== "type";
  const faults = decodingFaults(manifestIssues).filter(isUnreadable);
  if (!isObject(value) || faults.length > 0) {
    const isConverted = apply === "server" || (apply === "client" && earlier != null);
    const cast = isConverted && withWrappedIntegers(kind, value, faults, options);
    return cast ? [...cast.issues, ...judge(kind, strategy, cast.manifest, given)] : manifestIssues;
  }

  const manifest = toPlain(value) as Fields;
  const ofApply = apply
    ? run(manifest, (_, report) => checkApply(kind, strategy, manifest, apply, report), options, false).issues
    : [];
  if (!isObject(earlier) || ofApply.length > 0) {
    // A repeat that a create is warned of, or refused for, is one fault.
    const repeats = new Set(ofApply.filter(({ code }) => code === "duplicate").map(({ field }) => field));
    const isAtRepeat = ({ code, path }: Issue): boolean =>
      code === "duplicate" && (repeats.has(formatField(path)) || repeats.has(formatField(path.slice(0, -1))));
    const nulls = apply === "server" && !earlier ? unprunedNulls(kind, strategy, manifest, options) : [];
    return [...manifestIssues.filter((issue) => !isAtRepeat(issue)), ...ofApply, ...nulls];
  }

  const earlierReport = read(kind, earlier, options);
  const fault = decodingFaults(earlierReport.issues).find(isUnreadable);
  if (fault) {
    const message = `is checked as a create, since no server could have stored the previous object: ${fault.field || "it"} ${fault.message}`;
    return [...manifestIssues, { ...issueAt([], "unchecked", message, "warning"), quoted: fault.quoted ?? [] }];
  }
  const context = { ...contextOf(manifestReport, options), forComparison: true };
  const previous = storedForm(kind, strategy, earlierReport, context);
  if (!isLive(earlier)) {
    prepareForCreate(strategy, previous, context);
    // A create clears these (WipeObjectMetaSystemFields), but a first server-side apply does not.
    if (apply !== "server" && isObject(previous.metadata)) {
      delete previous.metadata.deletionTimestamp;
      delete previous.metadata.deletionGracePeriodSeconds;
    }
    delete metadataOf(previous).resourceVersion;
    if (apply && strategy.statusSubresource) delete previous.status;
  }
  strategy.allocate?.(previous as never, context);

  const update = { kind, strategy, manifest, manifestIssues, previous, context };
  if (!apply) return judgeRequest(update, manifest);
  // Where it is not known what was applied before, only a change that would be refused either way is refused.
  const live = toPlain(earlier) as Fields;
  const verdicts = earlierApplies(strategy.structure, live, manifest, given).map((before) =>
    judgeApply(update, before, apply),
  );
  const verdict = verdicts.find((issues) => !issues.some(isRefusal)) ?? verdicts[0] ?? [];
  return apply === "server" ? [...conflictIssues(strategy, live, manifest, given), ...verdict] : verdict;
}

/** As the kind's own `check`, but it judges `previous` and `apply`. Never throws. */
export function checkChange(kind: KindWithFacts, strategy: Strategy, value: unknown, options?: CheckOptions): Issue[] {
  if (!options || options.subresource || (options.previous == null && !options.apply))
    return kind.check(value, options);
  // `run` turns whatever is thrown, such as a limit, into an issue.
  let issues: Issue[] = [];
  const failure = run(
    value,
    () => {
      issues = judge(kind, strategy, value, options);
    },
    undefined,
    false,
  );
  return [...issues, ...failure.issues];
}
