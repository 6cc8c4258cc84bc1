// The server's verdict on replacing one stored form with another, in the order of rest.BeforeUpdate: carry values over,
// validate the result as for a create, and then run the rules that compare the two.
import { formatField, isObject, isRefusal, run, valueAt } from "@kubekinds/runtime/internal";
import type { Issue } from "../issue.js";
import { type Ratchets, ratchetsOf } from "./ratcheting.js";
import { applyUpdateFacts, type Update } from "./strategy.js";

/** Stands for the uid of an object whose previous manifest does not say. */
export const UNKNOWN_UID = "00000000-0000-0000-0000-000000000000";

const RATCHETED = " (allowed only because the object exists; it could not be created like this)";

function carryMetadataOver({ manifest, next, previous }: Update): void {
  const [metadata, old] = [next.metadata, previous.metadata];
  if (!isObject(metadata) || !isObject(old)) return;
  // If the previous object is a manifest, the create that stored it chose the uid.
  if (!old.uid) metadata.uid = old.uid = UNKNOWN_UID;
  // With a uid and a resourceVersion, the rules that hold only for a create are left out.
  old.resourceVersion ??= "1";
  metadata.resourceVersion ??= "1";
  for (const field of ["uid", "deletionGracePeriodSeconds"]) metadata[field] ??= old[field];
  // Even Go's zero time, which a stored form lacks, counts as a request to set it.
  metadata.deletionTimestamp =
    old.deletionTimestamp ?? valueAt(manifest, ["metadata", "deletionTimestamp"]) ?? undefined;
  metadata.generation = old.generation;
}

/** Runs each update rule where both objects have its type. */
function runUpdateRules({ strategy, next, previous, context }: Update, ratchets: Ratchets): Issue[] {
  const rules: Parameters<typeof run>[1] = (_, report) => {
    if (strategy.facts) applyUpdateFacts(strategy.facts, next, previous, report, ratchets.at([]));
    for (const [field, rule] of strategy.rules ?? []) {
      const path = field ? field.split(".") : [];
      const [now, old] = [valueAt(next, path), valueAt(previous, path)];
      if (now && old) report.within(path, now, () => rule(now as never, old as never, report, ratchets.at(path)));
    }
  };
  return run(next, rules, context.options, false).issues;
}

/** The issues of the object that would be stored, in the manifest's own words where it has the same ones. */
function validate({ kind, strategy, manifest, manifestIssues, next, previous, context }: Update): Issue[] {
  // The stored form has lost its unknown and gated fields, and has defaults that deserve no warning.
  const isDropped = (path: Issue["path"]): boolean => {
    const written = valueAt(manifest, path);
    // A list with items is gone only if the strategy has rightly dropped it, as when a Service changes its type.
    return (Array.isArray(written) ? written.length === 0 : isObject(written)) && !valueAt(next, path);
  };
  const isOfManifest = ({ code, severity, path }: Issue): boolean =>
    code === "unknown-field" ||
    code === "unavailable" ||
    (code === "forbidden" && isDropped(path)) ||
    (severity === "warning" && !strategy.custom);
  const placeOf = ({ code, severity, path }: Issue): string =>
    `${code} ${severity} ${formatField(path).replace(/^stringData/, "data")}`;
  const written = new Map(manifestIssues.map((issue) => [placeOf(issue), issue]));
  const stored = kind.check(next, strategy.custom ? { ...context.options, previous } : context.options);
  const faults = stored.filter((issue) => !isOfManifest(issue)).map((issue) => written.get(placeOf(issue)) ?? issue);
  return [...manifestIssues.filter(isOfManifest), ...new Set(faults)];
}

export function beforeUpdate(update: Update): Issue[] {
  const { kind, strategy, next, previous, context } = update;
  const isManifest = !valueAt(previous, ["metadata", "uid"]);
  previous.apiVersion = next.apiVersion;
  carryMetadataOver(update);
  strategy.prepareForUpdate?.(next as never, previous as never, context);
  const issues = validate(update);
  if (context.options.level === "schema") return issues;

  const ratchets = ratchetsOf(previous, (object, gate) => {
    const featureGates = { ...context.options.featureGates, ...(gate && { [gate[0]]: true }) };
    return kind.check(object, { ...context.options, featureGates }).filter(isRefusal);
  });
  const changes = runUpdateRules(update, ratchets);
  // Where a field may not change at all, what else is wrong with its new value does not matter.
  const refused = new Set(changes.filter(isRefusal).map(({ field }) => field));
  const ratcheted = issues
    .filter((issue) => !(isRefusal(issue) && refused.has(issue.field)))
    .map((issue): Issue => {
      const passes = isRefusal(issue) && ratchets.allows(issue, next);
      return passes ? { ...issue, severity: "warning", message: issue.message + RATCHETED } : issue;
    });
  // A manifest that no server would have stored says nothing of the cluster, and correcting it must not be an error.
  const fault =
    isManifest && changes.some(isRefusal) && ratchets.oldFaults().find((old) => !ratchets.allows(old, previous));
  if (!fault) return [...ratcheted, ...changes];
  const message = `the change is not checked, because the server refuses the previous object at ${fault.field}`;
  return [...ratcheted, { path: [], field: "", code: "unchecked", message, severity: "warning", source: "apiserver" }];
}
