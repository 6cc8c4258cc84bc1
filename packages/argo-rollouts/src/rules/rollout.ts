import { longRunningTemplate, selectorMatchesTemplate } from "@kubekinds/core-v1/internal";
import { allowOnly, maxSize, type RuleContext, type Wire, withdraw } from "@kubekinds/runtime/internal";
import type { IRollout, IRolloutSpec, IWorkloadRef } from "../../generated/types.js";
import { verifyStrictPod } from "./strict-pods.js";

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
    const found = context.show(scaleDown);
    context.warn("enum", "scaleDown", `found ${found}, which acts as "never"; use "onsuccess" or "progressively"`);
  }
}

function verifyOwnTemplate(spec: Spec, context: RuleContext): void {
  if (!spec.selector) context.required("selector", "unless workloadRef is set");
  if (spec.template) context.within("template", spec.template, longRunningTemplate);
  else context.required("template", "unless workloadRef is set");
  if (spec.template?.spec) context.within("template.spec", spec.template.spec, verifyStrictPod);
  selectorMatchesTemplate(spec, context);
}

function verifyBorrowedTemplate({ template, selector, workloadRef }: Spec, context: RuleContext): void {
  // The controller replaces the template unread. It takes one with no labels and no annotations for empty.
  withdraw(context, ([field], { source }) => field === "template" && source === "controller");
  if (Object.keys({ ...template?.metadata?.labels, ...template?.metadata?.annotations }).length > 0) {
    context.forbidden("template", "together with workloadRef; keep one of them");
  }
  if (!selector && workloadRef?.kind === "PodTemplate") context.required("selector", "with a PodTemplate");
}

export function checkRolloutSpec(spec: Spec, context: RuleContext): void {
  if (spec.workloadRef) verifyBorrowedTemplate(spec, context);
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
    context.invalid(path, kept, `be at most revisionHistoryLimit (${history})`, "range");
  }
}

export function checkRollout({ metadata }: Wire<IRollout>, context: RuleContext): void {
  const name = metadata?.name;
  // A name that is too long for the server has been reported.
  if (name && name.length <= 253) maxSize(name, context, LONGEST_NAME, "metadata.name");
}
