// The metrics of a HorizontalPodAutoscaler as the annotations of v1 have them: flat, and with no type of target.
import { type Fields, isObject, valueAt } from "@kubekinds/runtime/internal";
import type { Layout } from "./annotation-json.js";

/** By source, each flat field as a `Layout` spells it, and the path that it has in v2. */
export type MetricFields = Record<string, Record<string, string>>;

export const SPEC_FIELDS: MetricFields = {
  object: {
    target: "describedObject",
    metricName: "metric.name",
    targetValue: "target.value",
    "selector*?": "metric.selector",
    "averageValue*?": "target.averageValue",
  },
  pods: { metricName: "metric.name", targetAverageValue: "target.averageValue", "selector*?": "metric.selector" },
  resource: {
    name: "name",
    "targetAverageUtilization*?": "target.averageUtilization",
    "targetAverageValue*?": "target.averageValue",
  },
  containerResource: {
    name: "name",
    "targetAverageUtilization*?": "target.averageUtilization",
    "targetAverageValue*?": "target.averageValue",
    container: "container",
  },
  external: {
    metricName: "metric.name",
    "metricSelector*?": "metric.selector",
    "targetValue*?": "target.value",
    "targetAverageValue*?": "target.averageValue",
  },
};

export const STATUS_FIELDS: MetricFields = {
  object: {
    target: "describedObject",
    metricName: "metric.name",
    currentValue: "current.value",
    "selector*?": "metric.selector",
    "averageValue*?": "current.averageValue",
  },
  pods: { metricName: "metric.name", currentAverageValue: "current.averageValue", "selector*?": "metric.selector" },
  resource: {
    name: "name",
    "currentAverageUtilization*?": "current.averageUtilization",
    currentAverageValue: "current.averageValue",
  },
  containerResource: {
    name: "name",
    "currentAverageUtilization*?": "current.averageUtilization",
    currentAverageValue: "current.averageValue",
    container: "container",
  },
  external: {
    metricName: "metric.name",
    "metricSelector*?": "metric.selector",
    currentValue: "current.value",
    "currentAverageValue*?": "current.averageValue",
  },
};

/** By the last name in a path. Any other is a string. */
const TYPES: Record<string, Layout> = {
  describedObject: { kind: "string", name: "string", "apiVersion?": "string" },
  selector: {
    "matchLabels?": "labels",
    "matchExpressions?": [{ key: "string", operator: "string", "values?": ["string"] }],
  },
  value: "quantity",
  averageValue: "quantity",
  averageUtilization: "int32",
};

export function layoutOf(table: MetricFields): Layout {
  const sources = Object.entries(table).map(([source, fields]) => [
    `${source}*?`,
    Object.fromEntries(Object.entries(fields).map(([key, path]) => [key, TYPES[path.replace(/.*\./, "")] ?? "string"])),
  ]);
  return [{ type: "string", ...Object.fromEntries(sources) }];
}

/** `move` is called for each field of each source that the metric has. */
function reshaped(
  table: MetricFields,
  metric: Fields,
  move: (from: Fields, to: Fields, name: string, path: string[]) => void,
): Fields {
  const result: Fields = { type: metric.type };
  for (const [source, fields] of Object.entries(table)) {
    const [from, to] = [metric[source], {}];
    if (!isObject(from)) continue;
    for (const [key, path] of Object.entries(fields)) move(from, to, key.replace("*?", ""), path.split("."));
    result[source] = to;
  }
  return result;
}

export function flatMetric(table: MetricFields, metric: Fields): Fields {
  return reshaped(table, metric, (from, to, name, path) => {
    to[name] = valueAt(from, path);
  });
}

export function nestedMetric(table: MetricFields, metric: Fields): Fields {
  return reshaped(table, metric, (from, to, name, [first = "", second]) => {
    to[first] = second ? { ...(to[first] as Fields), [second]: from[name] } : from[name];
  });
}

/** A metric of the spec, whose type of target follows from the values that it has. */
export function specMetric(flat: Fields, release: number): Fields {
  const metric = nestedMetric(SPEC_FIELDS, flat);
  for (const source of Object.keys(SPEC_FIELDS)) {
    const target = valueAt(metric, [source, "target"]);
    if (!isObject(target)) continue;
    const isValue = source === "object" ? !target.averageValue : !!target.value;
    target.type = target.averageUtilization !== undefined ? "Utilization" : isValue ? "Value" : "AverageValue";
    // The annotation cannot leave an object's value out, and before 1.36 the zero stays and is refused.
    if (release >= 36 && !isValue && target.value === "0") target.value = undefined;
  }
  return metric;
}
