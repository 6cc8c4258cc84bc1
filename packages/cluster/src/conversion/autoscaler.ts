// A HorizontalPodAutoscaler of v1 has one field for CPU, and keeps all else that v2 has in annotations.
import { type Fields, isObject, valueAt } from "@kubekinds/runtime/internal";
import { type Layout, readAnnotation, writeAnnotation } from "./annotation-json.js";
import { type Conversion, withAnnotations } from "./conversion.js";
import { flatMetric, layoutOf, nestedMetric, SPEC_FIELDS, STATUS_FIELDS, specMetric } from "./metrics.js";

const PREFIX = "autoscaling.alpha.kubernetes.io/";
const DEFAULT_CPU_UTILIZATION = 80;

type Annotation = "metrics" | "current-metrics" | "behavior" | "conditions";

function layouts(release: number): Record<Annotation, Layout> {
  // The behavior is written from the server's internal struct, which has no JSON tags.
  const rules: Layout = {
    "StabilizationWindowSeconds*": "int32",
    "SelectPolicy*": "string",
    Policies: [{ Type: "string", Value: "int32", PeriodSeconds: "int32" }],
    ...(release >= 33 && { "Tolerance*": "quantity" }),
  };
  return {
    metrics: layoutOf(SPEC_FIELDS),
    "current-metrics": layoutOf(STATUS_FIELDS),
    behavior: { "ScaleUp*": rules, "ScaleDown*": rules },
    conditions: [
      { type: "string", status: "string", lastTransitionTime: "time", "reason?": "string", "message?": "string" },
    ],
  };
}

function withoutOwnAnnotations(autoscaler: Fields, release: number): Fields {
  const names = ["metrics", "current-metrics", "behavior", "conditions"];
  if (release >= 33) names.push("scale-up-tolerance", "scale-down-tolerance");
  return withAnnotations(autoscaler, Object.fromEntries(names.map((name) => [PREFIX + name, undefined])));
}

function uncapitalized(value: unknown): unknown {
  if (!isObject(value)) return Array.isArray(value) ? value.map(uncapitalized) : value;
  const lowered = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [lowered(name), uncapitalized(field)]));
}

function cpuMetric(part: "target" | "current", averageUtilization: unknown): Fields[] {
  const values = { ...(part === "target" && { type: "Utilization" }), averageUtilization };
  return averageUtilization == null ? [] : [{ type: "Resource", resource: { name: "cpu", [part]: values } }];
}

function cpuUtilization(part: "target" | "current", metric: Fields): unknown {
  const isCpu = metric.type === "Resource" && valueAt(metric, ["resource", "name"]) === "cpu";
  return isCpu ? valueAt(metric, ["resource", part, "averageUtilization"]) : undefined;
}

function toInternal(autoscaler: Fields, release: number): Fields {
  const known = layouts(release);
  const read = <T>(name: Annotation): T | undefined =>
    readAnnotation(known[name], valueAt(autoscaler, ["metadata", "annotations", PREFIX + name]) as string) as T;
  const { targetCPUUtilizationPercentage: target, ...spec } = (autoscaler.spec ?? {}) as Fields;
  const { currentCPUUtilizationPercentage: current, ...status } = (autoscaler.status ?? {}) as Fields;
  const others = read<Fields[]>("metrics")?.map((metric) => specMetric(metric, release)) ?? [];
  // The annotation gets no defaults, so rules without policies are refused, as those with an empty list are.
  const behavior = Object.entries(read<Fields>("behavior") ?? {}).map(([name, rules]) => [
    name,
    { Policies: [], ...(rules as Fields) },
  ]);
  spec.metrics = [...others, ...cpuMetric("target", target ?? (others.length > 0 ? null : DEFAULT_CPU_UTILIZATION))];
  if (behavior.length > 0) spec.behavior = uncapitalized(Object.fromEntries(behavior));
  status.currentMetrics =
    read<Fields[]>("current-metrics")?.map((metric) => nestedMetric(STATUS_FIELDS, metric)) ??
    cpuMetric("current", current);
  status.conditions = read("conditions");
  return { ...withoutOwnAnnotations(autoscaler, release), spec, status: autoscaler.status && status };
}

function fromInternal(autoscaler: Fields, release: number): Fields {
  const { metrics, behavior, ...spec } = (autoscaler.spec ?? {}) as Fields;
  const { currentMetrics, conditions, ...status } = (autoscaler.status ?? {}) as Fields;
  const [targets, current] = [metrics ?? [], currentMetrics ?? []] as [Fields[], Fields[]];
  const isSet = (value: unknown): boolean => value !== undefined;
  spec.targetCPUUtilizationPercentage = targets.map((metric) => cpuUtilization("target", metric)).find(isSet);
  status.currentCPUUtilizationPercentage = current.map((metric) => cpuUtilization("current", metric)).findLast(isSet);
  const others = targets.filter((metric) => !isSet(cpuUtilization("target", metric)));
  const values: Record<string, unknown> = {
    metrics: others.map((metric) => flatMetric(SPEC_FIELDS, metric)),
    "current-metrics": current.map((metric) => flatMetric(STATUS_FIELDS, metric)),
    behavior,
    conditions,
  };
  const annotations = Object.entries(layouts(release)).map(([name, layout]) => {
    const text = values[name] ? writeAnnotation(layout, values[name]) : "[]";
    return [PREFIX + name, text === "[]" ? undefined : text];
  });
  return { ...withAnnotations(autoscaler, Object.fromEntries(annotations)), spec, status: autoscaler.status && status };
}

export const AUTOSCALER_V1: Conversion = { toInternal, fromInternal, isLossy: true };
export const AUTOSCALER_V2: Conversion = {
  toInternal: withoutOwnAnnotations,
  fromInternal: (autoscaler) => autoscaler,
};
