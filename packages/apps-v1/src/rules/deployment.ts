// Deployments, and the ReplicaSets that they make.
import { isZeroOrZeroPercent } from "@kubekinds/apimachinery/internal";
import {
  HASH_SUFFIX_LENGTH,
  leaveRoomInName,
  selectorMatchesTemplate,
  warnOfHostName,
} from "@kubekinds/core-v1/internal";
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import { DeploymentSpec_progressDeadlineSeconds } from "../../generated/defaults.js";
import type {
  IDeployment,
  IDeploymentSpec,
  IDeploymentStrategy,
  IRollingUpdateDeployment,
} from "../../generated/types.js";
import { integerAnnotation } from "./integer-annotation.js";

export function checkRollingUpdateDeployment(update: Wire<IRollingUpdateDeployment>, context: RuleContext): void {
  if (isZeroOrZeroPercent(update.maxUnavailable) && isZeroOrZeroPercent(update.maxSurge))
    context.invalid("maxUnavailable", update.maxUnavailable, "be more than 0 when maxSurge is 0", "range");
}

export function checkDeploymentStrategy(
  { type, rollingUpdate }: Wire<IDeploymentStrategy>,
  context: RuleContext,
): void {
  if (type === "Recreate" && rollingUpdate) context.forbidden("rollingUpdate", 'when type is "Recreate"');
}

export function checkDeploymentSpec(spec: Wire<IDeploymentSpec>, context: RuleContext): void {
  selectorMatchesTemplate(spec, context);
  const deadline = spec.progressDeadlineSeconds ?? DeploymentSpec_progressDeadlineSeconds;
  const wait = Math.max(spec.minReadySeconds ?? 0, 0);
  if (deadline > wait) return;
  const expected = `be more than minReadySeconds (${context.show(wait)})`;
  if (spec.progressDeadlineSeconds != null) context.invalid("progressDeadlineSeconds", deadline, expected, "range");
  else context.required("progressDeadlineSeconds", `to ${expected}, and its default is ${deadline}`);
}

export function checkDeployment(deployment: Wire<IDeployment>, context: RuleContext): void {
  warnOfHostName(deployment, context);
  // From 1.34, `generateReplicaSetName` shortens the name.
  if (context.release < 34)
    leaveRoomInName(deployment, context, 253 - HASH_SUFFIX_LENGTH, "a hash in the name of a ReplicaSet");
  integerAnnotation(deployment, context, "deprecated.deployment.rollback.to", true);
}

export const checkReplicaSetSpec: typeof selectorMatchesTemplate = selectorMatchesTemplate;

export const checkReplicaSet: typeof warnOfHostName = warnOfHostName;
