import { memberNamedBy } from "@kubekinds/apimachinery/internal";
import { containerResourceName } from "@kubekinds/core-v1/internal";
import { HPAScaleToZero, type RuleContext, unlessEnabled, type Wire } from "@kubekinds/runtime/internal";
import type {
  IContainerResourceMetricSource,
  ICrossVersionObjectReference,
  IHorizontalPodAutoscalerSpec,
  IMetricSpec,
  IMetricTarget,
  IObjectMetricSource,
  IPodsMetricSource,
} from "../../generated/types.js";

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

type Amount = "value" | "averageValue" | "averageUtilization";

export function checkMetricSpec(metric: Wire<IMetricSpec>, context: RuleContext): void {
  memberNamedBy(metric, context, "type", {
    Resource: "resource",
    ContainerResource: "containerResource",
    Pods: "pods",
    Object: "object",
    External: "external",
  });
}

export function checkContainerResourceMetricSource(
  { name }: Wire<IContainerResourceMetricSource>,
  context: RuleContext,
): void {
  if (name) containerResourceName(name, context, "name");
}

// `validateMetricTarget` never compares a target's type with the field that is set.

function oneAmount(target: Wire<IMetricTarget>, context: RuleContext, kept: Amount, other: Amount): void {
  if (target[kept] == null && target[other] == null) context.error("required", "", `needs ${kept} or ${other}`);
  if (target[kept] != null && target[other] != null)
    context.forbidden(other, `together with ${kept}; keep one of them`);
}

export function resourceTarget(target: Wire<IMetricTarget>, context: RuleContext): void {
  oneAmount(target, context, "averageUtilization", "averageValue");
}

export function externalTarget(target: Wire<IMetricTarget>, context: RuleContext): void {
  oneAmount(target, context, "averageValue", "value");
}

export function checkPodsMetricSource({ target }: Wire<IPodsMetricSource>, context: RuleContext): void {
  if (target && target.averageValue == null) context.required("target.averageValue", "for a metric of type Pods");
}

export function checkObjectMetricSource({ target }: Wire<IObjectMetricSource>, context: RuleContext): void {
  if (target && target.value == null && target.averageValue == null)
    context.error("required", "target", "needs value or averageValue");
}
