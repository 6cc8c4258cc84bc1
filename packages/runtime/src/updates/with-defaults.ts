import { type Fields, isObject, toPlain, ValidationError } from "@kubekinds/runtime/internal";
import type { CheckOptions } from "../issue.js";
import { afterClientSideApply } from "./client-side-apply.js";
import { applyOffline, type EarlierApply, earlierApplies } from "./earlier-apply.js";
import { contextOf, decodingFaults, prepareForCreate, read, storedForm } from "./stored-form.js";
import type { KindWithFacts, Strategy } from "./strategy.js";

/** The server chooses these itself, whatever a new object says. */
const SERVER_METADATA: readonly string[] = [
  "creationTimestamp",
  "deletionGracePeriodSeconds",
  "deletionTimestamp",
  "generation",
  "managedFields",
  "resourceVersion",
  "selfLink",
  "uid",
];

export type DefaultsOptions = Omit<
  CheckOptions,
  "previous" | "apply" | "fieldManager" | "forceConflicts" | "partial" | "level" | "unknownFields"
>;

/** What a create would store. Throws a `ValidationError` if the server could not read the value. */
export function createdForm(kind: KindWithFacts, strategy: Strategy, value: unknown, given?: DefaultsOptions): Fields {
  const options = { ...given, previous: undefined, apply: undefined };
  const report = read(kind, value, options);
  // Past the limit on issues, a custom resource has unknown fields that the report does not name for pruning.
  const faults =
    strategy.custom && report.tally?.omitted
      ? report.issues.map((issue) => ({ ...issue, severity: "error" as const }))
      : decodingFaults(report.issues);
  if (faults.length > 0) throw new ValidationError(faults, kind.kind, value);
  const context = contextOf(report, options);
  const object = storedForm(kind, strategy, report, context);
  prepareForCreate(strategy, object, context);
  if (strategy.statusSubresource || (!strategy.custom && (value as Fields).status == null)) delete object.status;
  const { metadata } = object;
  if (isObject(metadata)) {
    for (const key of SERVER_METADATA) delete metadata[key];
    // A custom resource's validator stands a name in for the one that the server would generate.
    if (!(value as { metadata?: Fields }).metadata?.name) delete metadata.name;
  }
  // The copy parts what a default has left shared, such as the labels of a Job and of its template.
  return { ...(toPlain(object) as Fields), apiVersion: kind.apiVersion, kind: kind.kind };
}

/**
 * What an apply would store over `previous`, which the cluster holds as `current`. Where that does not tell what was applied
 * before, nothing is removed.
 */
export function appliedForm(
  kind: KindWithFacts,
  strategy: Strategy,
  value: unknown,
  options: CheckOptions,
  current: Fields = createdForm(kind, strategy, options.previous, options),
): Fields {
  const { previous, apply = "server" } = options;
  const [earlier, modified] = [toPlain(previous) as Fields, toPlain(value) as Fields];
  const [before] = earlierApplies(strategy.structure, earlier, modified, options) as [EarlierApply];
  const merged =
    apply === "server"
      ? applyOffline(strategy.structure, current, modified, before).object
      : afterClientSideApply(strategy, { original: before.manifest, modified, current });
  return createdForm(kind, strategy, merged, options);
}
