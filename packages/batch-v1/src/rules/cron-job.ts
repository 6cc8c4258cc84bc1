import { controllerName } from "@kubekinds/apimachinery/internal";
import { warnOfHostName } from "@kubekinds/core-v1/internal";
import { generatedName, JobManagedBy, maxSize, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { ICronJob, IJobSpec, IJobTemplateSpec } from "../../generated/types.js";
import { verifyCompletions } from "./completions.js";

/** A Job's name has at most 63 characters, and the controller adds 11. */
const LONGEST_NAME = 52;

/**
 * Before 1.34 a template gets no default for a condition's status, and before 1.32 it keeps a managedBy that a Job
 * drops.
 */
function verifyOnOlderServers({ managedBy, podFailurePolicy }: Wire<IJobSpec>, context: RuleContext): void {
  if (managedBy != null && !context.enabled(JobManagedBy)) {
    controllerName(managedBy, context, "managedBy");
    maxSize(managedBy, context, 63, "managedBy");
  }
  podFailurePolicy?.rules?.forEach(({ onPodConditions }, rule) => {
    onPodConditions?.forEach(({ status }, index) => {
      if (!status)
        context.required(["podFailurePolicy", "rules", rule, "onPodConditions", index, "status"], "before 1.34");
    });
  });
}

function verifyTemplateSpec(spec: Wire<IJobSpec>, context: RuleContext): void {
  const when = "in a template, because each Job gets a selector of its own";
  if (spec.selector) context.forbidden("selector", when);
  if (spec.manualSelector) context.forbidden("manualSelector", when);
  if (spec.completionMode === "Indexed") verifyCompletions(spec, context, spec.completions);
  if (context.release < 34) verifyOnOlderServers(spec, context);
}

export function checkJobTemplateSpec({ spec }: Wire<IJobTemplateSpec>, context: RuleContext): void {
  if (spec) context.within("spec", spec, verifyTemplateSpec);
}

export function checkCronJob(cronJob: Wire<ICronJob>, context: RuleContext): void {
  const name = cronJob.metadata?.name;
  const prefix = cronJob.metadata?.generateName;
  if ((name || generatedName(prefix ?? "")).length <= LONGEST_NAME) warnOfHostName(cronJob, context);
  else {
    const most = name ? LONGEST_NAME : LONGEST_NAME - generatedName("").length;
    const expected = `be at most ${most} characters, to leave room in the names of its Jobs`;
    context.invalid(name ? "metadata.name" : "metadata.generateName", name || prefix, expected, "too-long");
  }
}
