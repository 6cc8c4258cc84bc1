import { warnOfHostName } from "@kubekinds/core-v1/internal";
import { generatedName, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { ICronJob, IJobSpec, IJobTemplateSpec } from "../../generated/types.js";
import { verifyCompletions } from "./completions.js";

/** A Job's name has at most 63 characters, and the controller adds 11. */
const LONGEST_NAME = 52;

function verifyTemplateSpec(spec: Wire<IJobSpec>, report: Report): void {
  const when = "in a template, because each Job gets a selector of its own";
  if (spec.selector) report.forbidden("selector", when);
  if (spec.manualSelector) report.forbidden("manualSelector", when);
  if (spec.completionMode === "Indexed") verifyCompletions(spec, report, spec.completions);
}

export function checkJobTemplateSpec({ spec }: Wire<IJobTemplateSpec>, report: Report): void {
  if (spec) report.within("spec", spec, verifyTemplateSpec);
}

export function checkCronJob(cronJob: Wire<ICronJob>, report: Report): void {
  const name = cronJob.metadata?.name;
  const prefix = cronJob.metadata?.generateName;
  if ((name || generatedName(prefix ?? "")).length <= LONGEST_NAME) warnOfHostName(cronJob, report);
  else {
    const most = name ? LONGEST_NAME : LONGEST_NAME - generatedName("").length;
    const expected = `be at most ${most} characters, to leave room in the names of its Jobs`;
    report.invalid(name ? "metadata.name" : "metadata.generateName", name || prefix, expected, "too-long");
  }
}
