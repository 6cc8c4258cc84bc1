// Pod templates, and what the workloads that hold one have in common.

import type { ILabelSelector, IObjectMeta } from "@kubekinds/apimachinery";
import { annotations, isEmptySelector, isValidSelector, labels, selects } from "@kubekinds/apimachinery/internal";
import {
  isDnsLabel,
  isDnsSubdomain,
  PodLevelResources,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import { verifyPodAnnotations } from "./annotations.js";
import { eachContainer, type PodLike, type Spec } from "./parts.js";
import { verifySleeps } from "./probes.js";
import { hugePagesNeedCpuOrMemory } from "./resources.js";

interface Workload<Selector> {
  selector?: Selector | null;
  template?: PodLike | null;
}

/**
 * A Pod's negative grace period becomes 1 before it is checked. A template's stays negative, so every sleep is too
 * long.
 */
function verifyNegativeGrace(spec: Spec, context: RuleContext, grace: number): void {
  context.warn("range", "terminationGracePeriodSeconds", `${context.found(grace)}, which counts as 1`);
  eachContainer(spec, context, (container) => verifySleeps(container, context, grace));
}

/** Its paths start at the template. */
function verifyTemplateSpec(spec: Spec, context: RuleContext): void {
  for (const key in spec) {
    if (key === "ephemeralContainers") {
      if (spec.ephemeralContainers?.length) context.forbidden("spec.ephemeralContainers", "in a template");
    } else if (key === "resources") {
      if (spec.resources && context.enabled(PodLevelResources))
        context.within("spec.resources", spec.resources, hugePagesNeedCpuOrMemory);
    } else if (key === "terminationGracePeriodSeconds") {
      const grace = spec[key];
      if (grace && grace < 0) context.within("spec", spec, () => verifyNegativeGrace(spec, context, grace));
    }
  }
}

export function checkPodTemplateSpec(template: PodLike, context: RuleContext): void {
  const { metadata, spec } = template;
  labels(metadata?.labels, context, "metadata.labels");
  if (metadata?.annotations) {
    annotations(metadata.annotations, context, "metadata.annotations");
    verifyPodAnnotations(template, context, false);
  }
  if (spec) verifyTemplateSpec(spec, context);
}

/** The template of a workload whose pods never finish. */
export function longRunningTemplate({ spec }: PodLike, context: RuleContext): void {
  for (const key in spec) {
    const value = spec[key as keyof Spec];
    if (key === "restartPolicy" && value && value !== "Always")
      context.invalid("spec.restartPolicy", value, 'be "Always" in this workload', "enum");
    if (key === "activeDeadlineSeconds" && value != null)
      context.forbidden("spec.activeDeadlineSeconds", "in this workload");
  }
}

export function unselectedTemplate(context: RuleContext): void {
  context.error("invalid", "template.metadata.labels", "must match selector, or the workload would not own its pods");
}

/** Takes a workload's spec, which is also where it reports. A missing selector is left to the constraints. */
export function selectorMatchesTemplate(
  { selector, template }: Workload<Wire<ILabelSelector>>,
  context: RuleContext,
): void {
  if (!selector) return;
  if (isEmptySelector(selector))
    context.rule("emptySelector").error("required", "selector", "needs matchLabels or matchExpressions");
  else if (template && !selects(selector, template.metadata?.labels) && isValidSelector(selector, context))
    unselectedTemplate(context);
}

/** As `selectorMatchesTemplate`, for a selector that is a map, and defaults to the template's labels. */
export function labelsMatchTemplate(
  { selector, template }: Workload<Record<string, string>>,
  context: RuleContext,
): void {
  if (!template) return;
  const templateLabels = template.metadata?.labels;
  if (!selects({ matchLabels: selector ?? null }, templateLabels)) unselectedTemplate(context);
  else if (isEmptySelector({ matchLabels: templateLabels ?? null }))
    context.required("selector", "unless the template has labels");
}

/** For a kind whose name becomes part of a pod's host name. */
export function warnOfHostName({ metadata }: { metadata?: Wire<IObjectMeta> | null }, context: RuleContext): void {
  const name = metadata?.name;
  if (name && !isDnsLabel(name) && isDnsSubdomain(name))
    context.warn(
      "invalid",
      "metadata.name",
      "goes into host names, so it should have no dot and at most 63 characters",
    );
}
