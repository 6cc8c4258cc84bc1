// Deployments, and the ReplicaSets that they make.
import { isZeroOrZeroPercent } from "@kubekinds/apimachinery/internal";
import { selectorMatchesTemplate, warnOfHostName } from "@kubekinds/core-v1/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type {
  IDeployment,
  IDeploymentSpec,
  IDeploymentStrategy,
  IReplicaSet,
  IReplicaSetSpec,
  IRollingUpdateDeployment,
} from "../../generated/types.js";
import { integerAnnotation } from "./integer-annotation.js";

export function checkRollingUpdateDeployment(update: Wire<IRollingUpdateDeployment>, report: Report): void {
  if (isZeroOrZeroPercent(update.maxUnavailable) && isZeroOrZeroPercent(update.maxSurge))
    report.invalid("maxUnavailable", update.maxUnavailable, "be more than 0 when maxSurge is 0", "range");
}

export function checkDeploymentStrategy({ type, rollingUpdate }: Wire<IDeploymentStrategy>, report: Report): void {
  if (type === "Recreate" && rollingUpdate) report.forbidden("rollingUpdate", 'when type is "Recreate"');
}

export function checkDeploymentSpec(spec: Wire<IDeploymentSpec>, report: Report): void {
  selectorMatchesTemplate(spec, report);
  const deadline = spec.progressDeadlineSeconds ?? 600;
  const wait = Math.max(spec.minReadySeconds ?? 0, 0);
  if (deadline > wait) return;
  const expected = `be more than minReadySeconds (${wait})`;
  if (spec.progressDeadlineSeconds != null) report.invalid("progressDeadlineSeconds", deadline, expected, "range");
  else report.required("progressDeadlineSeconds", `to ${expected}, and its default is ${deadline}`);
}

export function checkDeployment(deployment: Wire<IDeployment>, report: Report): void {
  warnOfHostName(deployment, report);
  integerAnnotation(deployment, report, "deprecated.deployment.rollback.to", true);
}

export function checkReplicaSetSpec(spec: Wire<IReplicaSetSpec>, report: Report): void {
  selectorMatchesTemplate(spec, report);
}

export function checkReplicaSet(replicaSet: Wire<IReplicaSet>, report: Report): void {
  warnOfHostName(replicaSet, report);
}
