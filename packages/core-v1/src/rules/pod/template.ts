// Pod templates, and what the workloads that hold one have in common.

import type { ILabelSelector, IObjectMeta } from "@kubekinds/apimachinery";
import {
  annotations,
  isDnsLabel,
  isDnsSubdomain,
  isEmptySelector,
  labels,
  selects,
} from "@kubekinds/apimachinery/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import { verifyPodAnnotations } from "./annotations.js";
import { eachContainer, type PodLike, type Spec } from "./parts.js";
import { verifySleeps } from "./probes.js";
import { hugePagesCompanion } from "./resources.js";

interface Workload<Selector> {
  selector?: Selector | null;
  template?: PodLike | null;
}

/** A Pod's becomes 1 before it is checked. A template's stays, and so no sleep fits within it. */
function verifyNegativeGrace(spec: Spec, report: Report, grace: number): void {
  report.warn("range", "terminationGracePeriodSeconds", `found ${grace}, which counts as 1`);
  eachContainer(spec, report, (container) => verifySleeps(container, report, grace));
}

function verifyTemplateSpec(spec: Spec, report: Report): void {
  for (const key in spec) {
    if (key === "ephemeralContainers") {
      if (spec.ephemeralContainers?.length) report.forbidden(key, "in a template");
    } else if (key === "resources") {
      if (spec.resources && report.release >= 34) report.within(key, spec.resources, hugePagesCompanion);
    } else if (key === "terminationGracePeriodSeconds") {
      const grace = spec[key];
      if (grace && grace < 0) verifyNegativeGrace(spec, report, grace);
    }
  }
}

export function checkPodTemplateSpec(template: PodLike, report: Report): void {
  const { metadata, spec } = template;
  labels(metadata?.labels, report, "metadata.labels");
  if (metadata?.annotations) {
    annotations(metadata.annotations, report, "metadata.annotations");
    verifyPodAnnotations(template, report, false);
  }
  if (spec) report.within("spec", spec, verifyTemplateSpec);
}

/** The template of a workload whose pods never finish. */
export function longRunningTemplate({ spec }: PodLike, report: Report): void {
  for (const key in spec) {
    const value = spec[key as keyof Spec];
    if (key === "restartPolicy" && value && value !== "Always")
      report.invalid("spec.restartPolicy", value, 'be "Always" in this workload', "enum");
    if (key === "activeDeadlineSeconds" && value != null)
      report.forbidden("spec.activeDeadlineSeconds", "in this workload");
  }
}

export function unselectedTemplate(report: Report): void {
  report.error("invalid", "template.metadata.labels", "must match selector, or the workload would not own its pods");
}

/** Takes a workload's spec, which is also where it reports. A missing selector is left to the constraints. */
export function selectorMatchesTemplate({ selector, template }: Workload<Wire<ILabelSelector>>, report: Report): void {
  if (!selector) return;
  if (isEmptySelector(selector)) report.error("required", "selector", "needs matchLabels or matchExpressions");
  else if (template && !selects(selector, template.metadata?.labels) && !isFaulty("selector", report))
    unselectedTemplate(report);
}

/** Whether an error has been reported within a field of the value in hand. */
export function isFaulty(field: string, report: Report): boolean {
  const prefix = report.pathTo(field);
  return report.issues.some(({ path, severity }) => severity === "error" && prefix.every((key, i) => key === path[i]));
}

/** As `selectorMatchesTemplate`, for a selector that is a map, and defaults to the template's labels. */
export function labelsMatchTemplate({ selector, template }: Workload<Record<string, string>>, report: Report): void {
  if (!template) return;
  const templateLabels = template.metadata?.labels;
  if (!selects({ matchLabels: selector ?? null }, templateLabels)) unselectedTemplate(report);
  else if (isEmptySelector({ matchLabels: templateLabels ?? null }))
    report.required("selector", "unless the template has labels");
}

/** For a kind whose name becomes part of a pod's host name. */
export function warnOfHostName({ metadata }: { metadata?: Wire<IObjectMeta> | null }, report: Report): void {
  const name = metadata?.name;
  if (name && !isDnsLabel(name) && isDnsSubdomain(name))
    report.warn("invalid", "metadata.name", "goes into host names, so it should have no dot and at most 63 characters");
}
