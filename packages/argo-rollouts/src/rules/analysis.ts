import { annotations, labels } from "@kubekinds/apimachinery/internal";
import {
  atMostOne,
  conflict,
  type Exemption,
  inRange,
  parseGoDuration,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type {
  IAnalysisRunSpec,
  IAnalysisTemplateSpec,
  IDatadogMetric,
  IJobMetric,
  IMetric,
  IMetricProvider,
} from "../../generated/types.js";
import { duration } from "./durations.js";
import { hasPlaceholder, placeholderNames, textsWithPlaceholders } from "./placeholders.js";

const PROVIDERS = [
  "cloudWatch",
  "datadog",
  "graphite",
  "influxdb",
  "job",
  "kayenta",
  "newRelic",
  "prometheus",
  "skywalking",
  "wavefront",
  "web",
] as const;

export function metricDuration(text: string, context: RuleContext): void {
  if (!hasPlaceholder(text)) duration(text, context);
}

export function checkMetricProvider(provider: Wire<IMetricProvider>, context: RuleContext): void {
  const builtIn = atMostOne(provider, context, PROVIDERS);
  const plugins = Object.keys(provider.plugin ?? {}).length;
  if (plugins > (builtIn ? 0 : 1)) context.error("invalid", "plugin", "makes more than one provider; keep one");
  else if (!builtIn && !plugins) context.error("required", "", `needs one of ${PROVIDERS.join(", ")}, plugin`);
}

/** NaN for a placeholder, so that every comparison with it is false. `IntValue` reads other text as zero. */
function amountOf(value: number | string | null | undefined): number {
  if (hasPlaceholder(value)) return Number.NaN;
  return /^[+-]?\d+$/.test(String(value)) ? Number(value) : 0;
}

export function checkMetric(metric: Wire<IMetric>, context: RuleContext): void {
  const count = amountOf(metric.count);
  const failures = amountOf(metric.failureLimit);
  const successes = amountOf(metric.consecutiveSuccessLimit);
  inRange(failures, context, -1, undefined, "failureLimit");
  for (const limit of ["consecutiveErrorLimit", "consecutiveSuccessLimit", "inconclusiveLimit"] as const) {
    inRange(amountOf(metric[limit]), context, 0, undefined, limit);
  }
  if (failures === -1 && successes === 0)
    context.required("consecutiveSuccessLimit", "above 0 when failureLimit is -1");
  if (count > 1 && !metric.interval) context.required("interval", "when count is above 1");
  if (count > 0 && count < Math.max(failures, 0) + successes) {
    context.invalid("count", metric.count, "be at least failureLimit plus consecutiveSuccessLimit", "range");
  } else if (count > 0 && count < amountOf(metric.inconclusiveLimit)) {
    context.invalid("count", metric.count, "be at least inconclusiveLimit", "range");
  }
}

export function checkJobMetric(job: Wire<IJobMetric>, context: RuleContext): void {
  labels(job.metadata?.labels, context, "metadata.labels");
  annotations(job.metadata?.annotations, context, "metadata.annotations");
}

/** A value or a key with a placeholder is not known until a run starts. */
export function exemptJobMetric(job: Wire<IJobMetric>): Exemption[] {
  return textsWithPlaceholders(job).map(({ path }) => ({ path }));
}

function verifyPlaceholders(spec: Wire<IAnalysisTemplateSpec>, context: RuleContext, method: "error" | "warn"): void {
  const declared = new Set(spec.args?.map(({ name }) => `args.${name}`));
  for (const { path, text, isKey } of textsWithPlaceholders(spec.metrics, ["metrics"])) {
    for (const name of isKey ? [] : placeholderNames(text)) {
      if (!declared.has(name))
        context[method]("invalid", path, `uses ${context.show(`{{${name}}}`)}, which is none of spec.args`);
    }
  }
}

export function checkAnalysisTemplateSpec(spec: Wire<IAnalysisTemplateSpec>, context: RuleContext): void {
  // Another template of the same run may declare the argument.
  if (!spec.templates?.length) verifyPlaceholders(spec, context, "warn");
}

export function checkAnalysisRunSpec(spec: Wire<IAnalysisRunSpec>, context: RuleContext): void {
  verifyPlaceholders(spec, context, "error");
  for (const [index, { value, valueFrom }] of (spec.args ?? []).entries()) {
    if (value == null && !valueFrom?.secretKeyRef) {
      context.required(["args", index, "value"], "in a run, unless valueFrom.secretKeyRef is set");
    }
  }
}

/** The provider makes these checks before its first measurement, in validateIncomingProps. */
export function checkDatadogMetric(metric: Wire<IDatadogMetric>, context: RuleContext): void {
  const { apiVersion, query, formula, aggregator, requestTimeout } = metric;
  const queries = Object.keys(metric.queries ?? {}).length;
  if (query && queries > 0) conflict(context, "queries", "query");
  else if (!query && (apiVersion === "v1" || queries === 0))
    context.required("query", "unless apiVersion is v2 and queries is set");
  if (formula && queries === 0) context.forbidden("formula", "without queries");
  if (!formula && queries > 1) context.required("formula", "with more than one query");
  if (aggregator && apiVersion === "v1") context.forbidden("aggregator", "unless apiVersion is v2");
  if (requestTimeout && !hasPlaceholder(requestTimeout) && !((parseGoDuration(requestTimeout) ?? 0) > 0))
    context.invalid("requestTimeout", requestTimeout, 'be a duration above zero, such as "30s"');
}
