import { isZeroOrZeroPercent } from "@kubekinds/apimachinery/internal";
import type { Exemption, RuleContext, Wire } from "@kubekinds/runtime/internal";
import {
  DeploymentStrategy_activeDeadlineSeconds,
  RecreateDeploymentStrategyParams_timeoutSeconds,
  RollingDeploymentStrategyParams_timeoutSeconds,
} from "../../generated/defaults.js";
import type {
  ICustomDeploymentStrategyParams,
  IDeploymentStrategy,
  IRollingDeploymentStrategyParams,
} from "../../generated/types.js";
import { verifyVariableNames } from "./hooks.js";

type Strategy = Wire<IDeploymentStrategy>;

/** The parameters of the other type of strategy, which `validateDeploymentStrategy` does not check. */
export function unusedParams({ type }: Strategy): "rollingParams" | "recreateParams" | undefined {
  if (type === "Custom") return undefined;
  return type === "Recreate" ? "rollingParams" : "recreateParams";
}

/** The timeout of rollingParams counts whenever they are given, even under another type. */
export function timeoutOf({ type, rollingParams, recreateParams }: Strategy): number | undefined {
  if (rollingParams || !type || type === "Rolling")
    return rollingParams?.timeoutSeconds ?? RollingDeploymentStrategyParams_timeoutSeconds;
  return recreateParams || type === "Recreate"
    ? (recreateParams?.timeoutSeconds ?? RecreateDeploymentStrategyParams_timeoutSeconds)
    : undefined;
}

export function checkCustomDeploymentStrategyParams(
  { environment }: Wire<ICustomDeploymentStrategyParams>,
  context: RuleContext,
): void {
  if (environment) context.within("environment", environment, verifyVariableNames);
}

export function checkRollingDeploymentStrategyParams(
  { maxSurge, maxUnavailable }: Wire<IRollingDeploymentStrategyParams>,
  context: RuleContext,
): void {
  if (isZeroOrZeroPercent(maxSurge) && isZeroOrZeroPercent(maxUnavailable)) {
    context.invalid("maxUnavailable", maxUnavailable, "be above 0 when maxSurge is 0");
  }
}

export function checkDeploymentStrategy(strategy: Strategy, context: RuleContext): void {
  if (strategy.type === "Custom" && !strategy.customParams) context.required("customParams", "when type is Custom");
  const timeout = timeoutOf(strategy);
  const deadline = strategy.activeDeadlineSeconds ?? DeploymentStrategy_activeDeadlineSeconds;
  if (timeout !== undefined && deadline >= 0 && deadline <= timeout) {
    context.invalid("activeDeadlineSeconds", deadline, `be above timeoutSeconds (${context.show(timeout)})`, "range");
  }
}

export function exemptDeploymentStrategy(strategy: Strategy): Exemption[] {
  const path = unusedParams(strategy);
  return path ? [{ path }] : [];
}
