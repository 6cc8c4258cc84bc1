import { longRunningTemplate, selectorMatchesTemplate } from "@kubekinds/core-v1/internal";
import { allowOnly, conflict, type Exemption, maxSize, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IRollout, IRolloutSpec, IWorkloadRef } from "../../generated/types.js";
import { verifyRolloutPod } from "./pod-template.js";

type Spec = Wire<IRolloutSpec>;

/** A ReplicaSet's name adds a dash and a hash of up to ten characters. */
const LONGEST_NAME = 242;

export const DEFAULT_PROGRESS_DEADLINE = 600;
const DEFAULT_HISTORY_LIMIT = 10;

export function checkWorkloadRef(
  { apiVersion, kind, name, scaleDown }: Wire<IWorkloadRef>,
  context: RuleContext,
): void {
  if (!name) context.required("name");
  if (!kind) context.required("kind");
  allowOnly(kind, context, ["Deployment", "ReplicaSet", "PodTemplate"], "kind");
  if (kind === "PodTemplate") allowOnly(apiVersion ?? "", context, ["v1"], "apiVersion");
  else if (kind === "Deployment" || kind === "ReplicaSet") {
    allowOnly(apiVersion ?? "", context, ["apps/v1"], "apiVersion");
  }
  if (scaleDown && !/^(?:never|onsuccess|progressively)$/.test(scaleDown)) {
    const found = context.found(scaleDown);
    context.warn("enum", "scaleDown", `${found}, which acts as "never"; use "onsuccess" or "progressively"`);
  }
}

function verifyOwnTemplate(spec: Spec, context: RuleContext): void {
  if (!spec.selector) context.required("selector", "unless workloadRef is set");
  if (spec.template) context.within("template", spec.template, longRunningTemplate);
  else context.required("template", "unless workloadRef is set");
  if (spec.template?.spec) context.within("template.spec", spec.template.spec, verifyRolloutPod);
  selectorMatchesTemplate(spec, context);
}

function verifyReferencedTemplate({ template, selector, workloadRef }: Spec, context: RuleContext): void {
  // `EmptyTemplate` looks only at the labels and annotations.
  if (Object.keys({ ...template?.metadata?.labels, ...template?.metadata?.annotations }).length > 0) {
    conflict(context, "template", "workloadRef");
  }
  if (!selector && workloadRef?.kind === "PodTemplate") context.required("selector", "with a PodTemplate");
}

export function checkRolloutSpec(spec: Spec, context: RuleContext): void {
  if (spec.workloadRef) verifyReferencedTemplate(spec, context);
  else verifyOwnTemplate(spec, context);
  if (!spec.strategy) context.required("strategy", "with canary or blueGreen");

  const deadline = spec.progressDeadlineSeconds ?? DEFAULT_PROGRESS_DEADLINE;
  if (deadline >= 0 && deadline <= (spec.minReadySeconds ?? 0)) {
    context.invalid("progressDeadlineSeconds", deadline, "be above minReadySeconds", "range");
  }
  const kept = spec.strategy?.blueGreen?.scaleDownDelayRevisionLimit;
  const history = spec.revisionHistoryLimit ?? DEFAULT_HISTORY_LIMIT;
  if (kept != null && history >= 0 && kept > history) {
    const path = "strategy.blueGreen.scaleDownDelayRevisionLimit";
    context.invalid(path, kept, `be at most revisionHistoryLimit (${context.show(history)})`, "range");
  }
}

/** With a workloadRef, the controller replaces the template without reading it. */
export function exemptRolloutSpec({ workloadRef }: Spec): Exemption[] {
  return workloadRef ? [{ path: "template.metadata" }, { path: "template.spec" }] : [];
}

export function checkRollout({ metadata }: Wire<IRollout>, context: RuleContext): void {
  const name = metadata?.name;
  // A name that is too long for the server has been reported.
  if (name && name.length <= 253) maxSize(name, context, LONGEST_NAME, "metadata.name");
}
