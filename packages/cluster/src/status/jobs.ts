// The status of a Job. Most of its rules came with `managedBy`, for controllers other than Kubernetes' own.
import type { IJob, IJobStatus } from "@kubekinds/batch-v1";
import { indexRanges } from "@kubekinds/batch-v1/internal";
import { duplicate, inRange, JobManagedBy, oldValue, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import { isEqual } from "@kubekinds/runtime/internal/updates";

type Status = Wire<IJobStatus>;

/** A status in the terms of its rules. A condition counts if it is true, and a time is in milliseconds. */
function factsOf({ conditions, ...status }: Status) {
  const has = (wanted: string): boolean =>
    !!conditions?.some(({ type, status }) => type === wanted && status === "True");
  const { succeeded, failed } = status.uncountedTerminatedPods ?? {};
  return {
    complete: has("Complete"),
    failed: has("Failed"),
    finished: has("Complete") || has("Failed"),
    failing: has("FailureTarget"),
    succeeding: has("SuccessCriteriaMet"),
    start: status.startTime ? Date.parse(status.startTime) : undefined,
    end: status.completionTime ? Date.parse(status.completionTime) : undefined,
    active: status.active ?? 0,
    ready: status.ready ?? 0,
    terminating: status.terminating ?? 0,
    uncounted: [...(succeeded ?? []), ...(failed ?? [])],
    completedIndexes: status.completedIndexes ?? "",
    failedIndexes: status.failedIndexes ?? undefined,
  };
}

type Facts = ReturnType<typeof factsOf>;
type Ranges = ReturnType<typeof indexRanges>;

function overlap(first: Ranges = [], second: Ranges = []): boolean {
  const all = [...first, ...second].sort(([a], [b]) => a - b);
  return all.some(([start], index) => start <= (all[index - 1]?.[1] ?? -1));
}

/** A stored status may break these, so each holds only when something that it is about has changed. */
function verifyChanged(now: Facts, old: Facts, context: RuleContext, { spec }: Wire<IJob>): void {
  const rule = (
    about: (keyof Facts)[],
    isBroken: boolean,
    field: string,
    message: string,
    code: "invalid" | "required" = "invalid",
  ): void => {
    if (isBroken && about.some((fact) => !isEqual(now[fact], old[fact]))) context.error(code, field, message);
  };
  const { complete, failed, finished, start, end } = now;
  rule(["complete", "failed"], complete && failed, "conditions", "cannot say both Complete and Failed");
  rule(["complete", "failing"], complete && now.failing, "conditions", "cannot say both Complete and FailureTarget");
  rule(["failed", "failedIndexes"], failed && !now.failing, "conditions", "needs FailureTarget beside Failed");
  rule(
    ["complete", "succeeding"],
    complete && !now.succeeding,
    "conditions",
    "needs SuccessCriteriaMet beside Complete",
  );
  rule(["complete", "end"], !complete && end !== undefined, "completionTime", "is only for a Job that is Complete");
  rule(
    ["complete", "end"],
    complete && end === undefined,
    "completionTime",
    "is required of a Job that is Complete",
    "required",
  );
  rule(["start", "end"], Number(end) < Number(start), "completionTime", "is earlier than startTime");
  const neverStarts = !!spec?.suspend && spec.completions === 0;
  rule(
    ["finished", "start"],
    finished && start === undefined && !neverStarts,
    "startTime",
    "is required of a Job that has finished",
    "required",
  );
  rule(
    ["start"],
    old.start !== undefined && !spec?.suspend,
    "startTime",
    "can change only while the Job is suspended",
    "required",
  );
  rule(["finished", "active"], finished && now.active > 0, "active", "must be 0 once the Job has finished");
  rule(
    ["finished", "terminating"],
    finished && now.terminating > 0,
    "terminating",
    "must be 0 once the Job has finished",
  );
  rule(
    ["finished", "uncounted"],
    finished && now.uncounted.length > 0,
    "uncountedTerminatedPods",
    "must be empty once the Job has finished",
  );
  rule(["ready", "active"], now.ready > now.active, "ready", "must be at most active");

  const isIndexed = spec?.completionMode === "Indexed";
  rule(
    ["completedIndexes"],
    !isIndexed && now.completedIndexes !== "",
    "completedIndexes",
    'is only for a Job whose completionMode is "Indexed"',
  );
  rule(
    ["failedIndexes"],
    spec?.backoffLimitPerIndex == null && now.failedIndexes !== undefined,
    "failedIndexes",
    "is only for a Job with a backoffLimitPerIndex",
  );
  if (spec?.completions == null) return;
  const [completed, failures] = [now.completedIndexes, now.failedIndexes].map((list) =>
    indexRanges(list ?? "", Number(spec.completions)),
  );
  const form = 'must be rising indexes below completions, written as "0,2-4"';
  rule(["completedIndexes"], !completed, "completedIndexes", form);
  rule(["failedIndexes"], !failures, "failedIndexes", form);
  rule(
    ["completedIndexes", "failedIndexes"],
    overlap(completed, failures),
    "failedIndexes",
    "has an index of completedIndexes",
  );
}

function verifyNothingUndone(status: Status, stored: Status, context: RuleContext, { spec }: Wire<IJob>): void {
  const [now, old] = [factsOf(status), factsOf(stored)];
  if ((old.complete && !now.complete) || (old.failed && !now.failed) || (old.failing && !now.failing))
    context.error("invalid", "conditions", "must keep Complete, Failed and FailureTarget once they are true");
  if (now.end !== undefined && old.end !== undefined && now.end !== old.end)
    context.error("invalid", "completionTime", "cannot change once it is set");
  // Such a Job can be scaled down, and then loses completed indexes.
  const isElastic = spec?.completionMode === "Indexed" && spec.completions === spec.parallelism;
  for (const field of isElastic ? (["failed"] as const) : (["failed", "succeeded"] as const)) {
    const [count, least] = [status[field] ?? 0, stored[field] ?? 0];
    if (count < least) context.invalid(field, count, `be at least the stored ${least}`, "range");
  }
}

export function jobStatus(status: Status, context: RuleContext, job: Wire<IJob>): void {
  for (const field of ["active", "succeeded", "failed", "ready", "terminating"] as const)
    inRange(status[field], context, 0, undefined, field);
  const seen = new Set<string>();
  for (const field of ["succeeded", "failed"] as const) {
    for (const [index, uid] of status.uncountedTerminatedPods?.[field]?.entries() ?? []) {
      const path = ["uncountedTerminatedPods", field, index];
      if (!uid) context.invalid(path, uid, "be the uid of a Pod");
      else if (seen.size === seen.add(uid).size) duplicate(uid, context, path);
    }
  }
  const stored = (oldValue(context) ?? {}) as Status;
  const [now, old] = [factsOf(status), factsOf(stored)];
  const refuse = (isBroken: unknown, message: string): unknown =>
    isBroken && context.error("invalid", "conditions", message);
  refuse(now.succeeding && (now.failed || now.failing), "cannot say SuccessCriteriaMet of a Job that fails");
  refuse(job.spec?.successPolicy && now.complete && !now.succeeding, "needs SuccessCriteriaMet under a successPolicy");
  refuse(old.succeeding && !now.succeeding, "must keep SuccessCriteriaMet once it is true");
  refuse(old.complete && !old.succeeding && now.succeeding, "cannot gain SuccessCriteriaMet after Complete");
  if (!context.enabled(JobManagedBy)) return;
  verifyChanged(now, old, context, job);
  verifyNothingUndone(status, stored, context, job);
}
