import { isEmpty } from "@kubekinds/core-v1/internal/updates";
import { JobManagedBy } from "@kubekinds/runtime/internal";
import { type Context, isDropped, type Stored } from "@kubekinds/runtime/internal/updates";
import type { ICronJob, IJob, IJobSpec } from "../../generated/types.js";

const MAX_INT32 = 2 ** 31 - 1;

function setConditionStatuses({ podFailurePolicy }: Stored<IJobSpec>): void {
  for (const { onPodConditions = [] } of podFailurePolicy?.rules ?? []) {
    for (const pattern of onPodConditions) pattern.status ||= "True";
  }
}

/** A CronJob's template gets none of these until a Job is made from it. */
export function defaultJob({ metadata = {}, spec = {} }: Stored<IJob>, context: Context): void {
  if (isDropped(JobManagedBy, context)) delete spec.managedBy;
  if (spec.parallelism === undefined) spec.completions ??= 1;
  spec.parallelism ??= 1;
  spec.backoffLimit ??= spec.backoffLimitPerIndex === undefined ? 6 : MAX_INT32;
  spec.podReplacementPolicy ??= spec.podFailurePolicy ? "Failed" : "TerminatingOrFailed";
  setConditionStatuses(spec);
  // SetDefaults_Job shares the map, so the Job also gets the labels that are then generated for its pods.
  if (isEmpty(metadata.labels)) metadata.labels = spec.template?.metadata?.labels;
}

/** The gate of managedBy drops it only from a Job itself. */
export function defaultJobSpec(spec: Stored<IJobSpec>, _: Context, gated: Stored<IJobSpec>): void {
  spec.managedBy ??= gated.managedBy;
}

export function defaultCronJob({ spec }: Stored<ICronJob>, context: Context): void {
  if (context.release >= 34) setConditionStatuses(spec?.jobTemplate?.spec ?? {});
}

/** The server labels the pods with the Job's name. Its selector and the other labels hold the UID that the cluster gives. */
export function prepareJobCreate({ metadata: { name } = {}, spec = {} }: Stored<IJob>): void {
  const { metadata } = spec.template ?? {};
  if (spec.manualSelector || !name || !metadata) return;
  metadata.labels ??= {};
  for (const key of ["job-name", "batch.kubernetes.io/job-name"]) metadata.labels[key] ??= name;
}
