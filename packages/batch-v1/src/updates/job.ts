// ValidateJobUpdate, but for the plainly immutable fields in kinds.yaml.
import { withoutNodeAffinity } from "@kubekinds/core-v1/internal/updates";
import {
  MutablePodResourcesForSuspendedJobs,
  MutableSchedulingDirectivesForSuspendedJobs,
  type RuleContext,
} from "@kubekinds/runtime/internal";
import {
  immutable,
  immutableParts,
  type Ratcheting,
  RECREATE,
  refuseChange,
  type Stored,
  UNKNOWN_UID,
  without,
} from "@kubekinds/runtime/internal/updates";
import type { IJob, IJobSpec } from "../../generated/types.js";

type Job = Stored<IJob>;
type Spec = Stored<IJobSpec>;
type Template = NonNullable<Spec["template"]>;

const UID_LABEL = "batch.kubernetes.io/controller-uid";
const GENERATED_LABELS = ["controller-uid", "job-name", UID_LABEL, "batch.kubernetes.io/job-name"];
const ADVICE = `give the Job a new name, or ${RECREATE}`;

/** The server selects a Job's pods by its uid (generateSelector). */
export function allocateJob({ metadata, spec = {} }: Job): void {
  const template = spec.template?.metadata;
  if (spec.manualSelector || !template || template.labels?.["controller-uid"]) return;
  const uid = metadata?.uid ?? UNKNOWN_UID;
  template.labels = { "controller-uid": uid, [UID_LABEL]: uid, ...template.labels };
  spec.selector = { ...spec.selector, matchLabels: { [UID_LABEL]: uid, ...spec.selector?.matchLabels } };
}

/** The part of the template that cannot change. More may while the Job is suspended and has no pods. */
function fixedPart({ metadata, spec = {} }: Template, { spec: job, status }: Job, context: RuleContext): Template {
  const isWaiting = job?.suspend && !status?.startTime;
  const isPaused =
    job?.suspend &&
    !status?.active &&
    (isWaiting ||
      status?.conditions?.some((condition) => condition.type === "Suspended" && condition.status === "True"));
  const fixed: Template = { metadata: { ...metadata }, spec };
  if (context.enabled(MutableSchedulingDirectivesForSuspendedJobs) ? isPaused : isWaiting) {
    fixed.metadata = without(metadata, "labels", "annotations");
    fixed.spec = {
      ...without(spec, "nodeSelector", "tolerations", "schedulingGates"),
      affinity: withoutNodeAffinity(spec.affinity),
    };
  }
  if (!isPaused || !context.enabled(MutablePodResourcesForSuspendedJobs)) return fixed;
  const [containers = [], initContainers = []] = [spec.containers, spec.initContainers].map((list) =>
    list?.map((container) => without(container, "resources")),
  );
  return { spec: { ...fixed.spec, containers, initContainers } };
}

function verifyCompletions(next: Spec, previous: Spec, context: RuleContext): void {
  const [now, old] = [next.completions, previous.completions];
  if (next.completionMode !== "Indexed") immutable(now, old, context, "spec.completions", ADVICE);
  else if (now !== undefined && now !== next.parallelism)
    refuseChange(
      now,
      old,
      context,
      "spec.completions",
      "can only change together with parallelism",
      `set parallelism to ${now} too`,
    );
}

/** A replace must repeat what the server generated. Tells whether it does. */
function verifyGenerated({ spec: next = {} }: Job, { spec: previous = {} }: Job, context: RuleContext): boolean {
  const [labels, oldLabels] = [next, previous].map(({ template }) => template?.metadata?.labels);
  const lost = GENERATED_LABELS.filter((key) => oldLabels?.[key] !== undefined && labels?.[key] === undefined);
  if (next.manualSelector || previous.manualSelector || (next.selector && lost.length === 0)) return true;
  const [path, subject] = next.selector
    ? ["spec.template.metadata.labels", lost.join(", ")]
    : ["spec.selector", "the selector"];
  context.error(
    "required",
    path,
    `must keep ${subject} that the server generated. Use kubectl apply, or edit the Job as the cluster returns it`,
  );
  return false;
}

export function checkJobUpdate(next: Job, previous: Job, context: RuleContext, ratcheting: Ratcheting): void {
  const [spec = {}, old = {}] = [next.spec, previous.spec];
  ratcheting.allowIfPresent({ rule: "selectorValue" });
  verifyCompletions(spec, old, context);
  const [template, oldTemplate] = [spec, old].map((job) => fixedPart(job.template ?? {}, previous, context));
  if (verifyGenerated(next, previous, context))
    immutable(spec.selector, old.selector, context, "spec.selector", ADVICE);
  else
    for (const part of [template, oldTemplate])
      if (part?.metadata) part.metadata.labels = without(part.metadata.labels, ...GENERATED_LABELS);
  immutableParts(template, oldTemplate, context, "spec.template", ADVICE);
}
