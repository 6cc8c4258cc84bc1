import { HPAScaleToZero, type RuleContext, unlessEnabled, type Wire } from "@kubekinds/runtime/internal";
import type { ICrossVersionObjectReference, IHorizontalPodAutoscalerSpec } from "../../generated/types.js";

type Reference = Wire<ICrossVersionObjectReference>;

const FIRST_TO_READ_API_VERSION = 34;

export function checkCrossVersionObjectReference({ apiVersion }: Reference, context: RuleContext): void {
  if (context.release >= FIRST_TO_READ_API_VERSION && apiVersion && apiVersion.split("/").length > 2)
    context.invalid("apiVersion", apiVersion, 'be such as "v1" or "apps/v1"');
}

export function scaleTarget({ apiVersion, kind }: Reference, context: RuleContext): void {
  // No other kind of the core group can be scaled.
  if (context.release < FIRST_TO_READ_API_VERSION || kind === "ReplicationController") return;
  if (!apiVersion) context.required("apiVersion", 'to name the target\'s group, as in "apps/v1"');
  else if (apiVersion.lastIndexOf("/") < 1) context.invalid("apiVersion", apiVersion, 'have a group, as in "apps/v1"');
}

export function scaleToZero(count: number, context: RuleContext): void {
  if (count === 0 && !context.enabled(HPAScaleToZero))
    context.invalid("", count, `be at least 1 ${unlessEnabled(HPAScaleToZero)}`, "range");
}

export function checkHorizontalPodAutoscalerSpec(
  { minReplicas, maxReplicas, metrics }: Wire<IHorizontalPodAutoscalerSpec>,
  context: RuleContext,
): void {
  if (
    minReplicas === 0 &&
    context.enabled(HPAScaleToZero) &&
    !metrics?.some(({ type }) => type === "Object" || type === "External")
  )
    context.required("metrics", "to have one of type Object or External when minReplicas is 0");
  if (minReplicas && maxReplicas && maxReplicas > 0 && maxReplicas < minReplicas)
    context.invalid("maxReplicas", maxReplicas, `be at least minReplicas (${context.show(minReplicas)})`, "range");
}
