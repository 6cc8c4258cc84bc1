import { annotations, labels } from "@kubekinds/apimachinery/internal";
import { atMostOne, inRange, type PathSegment, type Report, type Wire, withdraw } from "@kubekinds/runtime/internal";
import type {
  IAnalysisRunSpec,
  IAnalysisTemplateSpec,
  IJobMetric,
  IMetric,
  IMetricProvider,
} from "../../generated/types.js";
import { duration } from "./durations.js";
import { dependsOnArgument, eachPlaceholder, hasPlaceholder } from "./placeholders.js";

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

export function metricDuration(text: string, report: Report): void {
  if (!hasPlaceholder(text)) duration(text, report);
}

export function checkMetricProvider(provider: Wire<IMetricProvider>, report: Report): void {
  const builtIn = atMostOne(provider, report, PROVIDERS);
  const plugins = Object.keys(provider.plugin ?? {}).length;
  if (plugins > (builtIn ? 0 : 1)) report.error("invalid", "plugin", "makes more than one provider; keep one");
  else if (!builtIn && !plugins) report.error("required", "", `needs one of ${PROVIDERS.join(", ")}, plugin`);
}

/** NaN for a placeholder, so that every comparison with it is false. The controller reads other text as zero. */
function amountOf(value: number | string | null | undefined): number {
  if (hasPlaceholder(value)) return Number.NaN;
  return /^[+-]?\d+$/.test(String(value)) ? Number(value) : 0;
}

export function checkMetric(metric: Wire<IMetric>, report: Report): void {
  const count = amountOf(metric.count);
  const failures = amountOf(metric.failureLimit);
  const successes = amountOf(metric.consecutiveSuccessLimit);
  inRange(failures, report, -1, undefined, "failureLimit");
  for (const limit of ["consecutiveErrorLimit", "consecutiveSuccessLimit", "inconclusiveLimit"] as const) {
    inRange(amountOf(metric[limit]), report, 0, undefined, limit);
  }
  if (failures === -1 && successes === 0) report.required("consecutiveSuccessLimit", "above 0 when failureLimit is -1");
  if (count > 1 && !metric.interval) report.required("interval", "when count is above 1");
  if (count > 0 && count < Math.max(failures, 0) + successes) {
    report.invalid("count", metric.count, "be at least failureLimit plus consecutiveSuccessLimit", "range");
  } else if (count > 0 && count < amountOf(metric.inconclusiveLimit)) {
    report.invalid("count", metric.count, "be at least inconclusiveLimit", "range");
  }
}

export function checkJobMetric(job: Wire<IJobMetric>, report: Report): void {
  labels(job.metadata?.labels, report, "metadata.labels");
  annotations(job.metadata?.annotations, report, "metadata.annotations");
  withdraw(report, (path, { source }) => source === "controller" && dependsOnArgument(job, path));
}

function verifyPlaceholders(spec: Wire<IAnalysisTemplateSpec>, report: Report, severity: "error" | "warning"): void {
  const declared = new Set(spec.args?.map(({ name }) => `args.${name}`));
  const path: PathSegment[] = ["metrics"];
  eachPlaceholder(spec.metrics, path, (name) => {
    if (declared.has(name)) return;
    report.error("invalid", path, `uses ${report.show(`{{${name}}}`)}, which is none of spec.args`, severity);
  });
}

export function checkAnalysisTemplateSpec(spec: Wire<IAnalysisTemplateSpec>, report: Report): void {
  // Another template of the same run may declare the argument.
  if (!spec.templates?.length) verifyPlaceholders(spec, report, "warning");
}

export function checkAnalysisRunSpec(spec: Wire<IAnalysisRunSpec>, report: Report): void {
  verifyPlaceholders(spec, report, "error");
  for (const [index, { value, valueFrom }] of (spec.args ?? []).entries()) {
    if (value == null && !valueFrom?.secretKeyRef) {
      report.required(["args", index, "value"], "in a run, unless valueFrom.secretKeyRef is set");
    }
  }
}
