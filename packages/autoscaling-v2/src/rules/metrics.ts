import { memberNamedBy } from "@kubekinds/apimachinery/internal";
import { containerResourceName } from "@kubekinds/core-v1/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type {
  IContainerResourceMetricSource,
  IMetricSpec,
  IMetricTarget,
  IObjectMetricSource,
  IPodsMetricSource,
} from "../../generated/types.js";

type Figure = "value" | "averageValue" | "averageUtilization";

export function checkMetricSpec(metric: Wire<IMetricSpec>, report: Report): void {
  memberNamedBy(metric, report, "type", {
    Resource: "resource",
    ContainerResource: "containerResource",
    Pods: "pods",
    Object: "object",
    External: "external",
  });
}

export function checkContainerResourceMetricSource(
  { name }: Wire<IContainerResourceMetricSource>,
  report: Report,
): void {
  if (name) containerResourceName(name, report, "name");
}

// The server never compares a target's type with the figure that it holds.

function oneFigure(target: Wire<IMetricTarget>, report: Report, kept: Figure, other: Figure): void {
  if (target[kept] == null && target[other] == null) report.error("required", "", `needs ${kept} or ${other}`);
  if (target[kept] != null && target[other] != null) report.forbidden(other, `together with ${kept}; keep one of them`);
}

export function resourceTarget(target: Wire<IMetricTarget>, report: Report): void {
  oneFigure(target, report, "averageUtilization", "averageValue");
}

export function externalTarget(target: Wire<IMetricTarget>, report: Report): void {
  oneFigure(target, report, "averageValue", "value");
}

export function checkPodsMetricSource({ target }: Wire<IPodsMetricSource>, report: Report): void {
  if (target && target.averageValue == null) report.required("target.averageValue", "for a metric of type Pods");
}

export function checkObjectMetricSource({ target }: Wire<IObjectMetricSource>, report: Report): void {
  if (target && target.value == null && target.averageValue == null)
    report.error("required", "target", "needs value or averageValue");
}
