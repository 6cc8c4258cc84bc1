import { memberNamedBy } from "@kubekinds/apimachinery/internal";
import { containerResourceName } from "@kubekinds/core-v1/internal";
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type {
  IContainerResourceMetricSource,
  IMetricSpec,
  IMetricTarget,
  IObjectMetricSource,
  IPodsMetricSource,
} from "../../generated/types.js";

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
