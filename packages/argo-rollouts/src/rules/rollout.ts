import { longRunningTemplate, selectorMatchesTemplate } from "@kubekinds/core-v1/internal";
import { allowOnly, maxSize, type Report, type Wire, withdraw } from "@kubekinds/runtime/internal";
import type { IRollout, IRolloutSpec, IWorkloadRef } from "../../generated/types.js";
import { verifyStrictPod } from "./strict-pods.js";

type Spec = Wire<IRolloutSpec>;

/** A ReplicaSet's name adds a dash and a hash of up to ten characters. */
const LONGEST_NAME = 242;

export const DEFAULT_PROGRESS_DEADLINE = 600;
const DEFAULT_HISTORY_LIMIT = 10;

export function checkWorkloadRef({ apiVersion, kind, name, scaleDown }: Wire<IWorkloadRef>, report: Report): void {
  if (!name) report.required("name");
  if (!kind) report.required("kind");
  allowOnly(kind, report, ["Deployment", "ReplicaSet", "PodTemplate"], "kind");
  if (kind === "PodTemplate") allowOnly(apiVersion ?? "", report, ["v1"], "apiVersion");
  else if (kind === "Deployment" || kind === "ReplicaSet") {
    allowOnly(apiVersion ?? "", report, ["apps/v1"], "apiVersion");
  }
  if (scaleDown && !/^(?:never|onsuccess|progressively)$/.test(scaleDown)) {
    const found = report.show(scaleDown);
    report.warn("enum", "scaleDown", `found ${found}, which acts as "never"; use "onsuccess" or "progressively"`);
  }
}

function verifyOwnTemplate(spec: Spec, report: Report): void {
  if (!spec.selector) report.required("selector", "unless workloadRef is set");
  if (spec.template) report.within("template", spec.template, longRunningTemplate);
  else report.required("template", "unless workloadRef is set");
  if (spec.template?.spec) report.within("template.spec", spec.template.spec, verifyStrictPod);
  selectorMatchesTemplate(spec, report);
}

function verifyBorrowedTemplate({ template, selector, workloadRef }: Spec, report: Report): void {
  // The controller replaces the template unread. It takes one with no labels and no annotations for empty.
  withdraw(report, ([field], { source }) => field === "template" && source === "controller");
  if (Object.keys({ ...template?.metadata?.labels, ...template?.metadata?.annotations }).length > 0) {
    report.forbidden("template", "together with workloadRef; keep one of them");
  }
  if (!selector && workloadRef?.kind === "PodTemplate") report.required("selector", "with a PodTemplate");
}

export function checkRolloutSpec(spec: Spec, report: Report): void {
  if (spec.workloadRef) verifyBorrowedTemplate(spec, report);
  else verifyOwnTemplate(spec, report);
  if (!spec.strategy) report.required("strategy", "with canary or blueGreen");

  const deadline = spec.progressDeadlineSeconds ?? DEFAULT_PROGRESS_DEADLINE;
  if (deadline >= 0 && deadline <= (spec.minReadySeconds ?? 0)) {
    report.invalid("progressDeadlineSeconds", deadline, "be above minReadySeconds", "range");
  }
  const kept = spec.strategy?.blueGreen?.scaleDownDelayRevisionLimit;
  const history = spec.revisionHistoryLimit ?? DEFAULT_HISTORY_LIMIT;
  if (kept != null && history >= 0 && kept > history) {
    const path = "strategy.blueGreen.scaleDownDelayRevisionLimit";
    report.invalid(path, kept, `be at most revisionHistoryLimit (${history})`, "range");
  }
}

export function checkRollout({ metadata }: Wire<IRollout>, report: Report): void {
  const name = metadata?.name;
  // A name that is too long for the server has been reported.
  if (name && name.length <= 253) maxSize(name, report, LONGEST_NAME, "metadata.name");
}
