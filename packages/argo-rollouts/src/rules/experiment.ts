import { dnsSubdomain, isEmptySelector } from "@kubekinds/apimachinery/internal";
import { longRunningTemplate, selectorMatchesTemplate } from "@kubekinds/core-v1/internal";
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IExperiment, IExperimentSpec, IExperimentTemplate } from "../../generated/types.js";
import { DEFAULT_PROGRESS_DEADLINE } from "./rollout.js";

export function checkExperimentTemplate(workload: Wire<IExperimentTemplate>, context: RuleContext): void {
  const { name, selector, template } = workload;
  // The ReplicaSet is named EXPERIMENT-TEMPLATE, so this name may start with a dash.
  if (name) dnsSubdomain(name.replace(/^-+(?=.)/, ""), context, "name");
  else context.required("name");
  if (template) context.within("template", template, longRunningTemplate);
  // The controller adds a label of its own, and refuses an empty selector only when it is written as {}.
  const isBare = !selector?.matchLabels && !selector?.matchExpressions;
  if (isBare || !isEmptySelector(selector)) selectorMatchesTemplate(workload, context);
}

export function checkExperimentSpec(spec: Wire<IExperimentSpec>, context: RuleContext): void {
  const deadline = spec.progressDeadlineSeconds ?? DEFAULT_PROGRESS_DEADLINE;
  for (const [index, { minReadySeconds }] of (spec.templates ?? []).entries()) {
    const seconds = minReadySeconds ?? 0;
    if (seconds <= deadline) continue;
    const expected = `be at most progressDeadlineSeconds (${context.show(deadline)})`;
    context.invalid(["templates", index, "minReadySeconds"], seconds, expected, "range");
  }
}

export function checkExperiment({ metadata, spec }: Wire<IExperiment>, context: RuleContext): void {
  spec?.templates?.forEach(({ name }, index) => {
    if (name && `${metadata?.name ?? ""}-${name}`.length > 253) {
      const expected = "fit in 253 characters after the Experiment's name, to name a ReplicaSet";
      context.invalid(["spec", "templates", index, "name"], name, expected, "too-long");
    }
  });
}
