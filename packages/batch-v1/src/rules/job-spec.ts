// What holds for a JobSpec, in a Job and in a template alike.
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IJobSpec } from "../../generated/types.js";
import { verifyFailurePolicy } from "./failure-policy.js";

type Spec = Wire<IJobSpec>;

// A Job's status lists indexes, and these limits keep it small.
const MANY_INDEXES = 100_000;
const FEW_INDEXES = 10_000;

function atMost(
  spec: Spec,
  report: Report,
  field: "parallelism" | "maxFailedIndexes",
  most: number,
  when: string,
): void {
  if ((spec[field] ?? 0) > most) report.invalid(field, spec[field], `be at most ${most} ${when}`, "range");
}

function verifyIndexed(spec: Spec, report: Report): void {
  const { completions, parallelism, maxFailedIndexes, backoffLimitPerIndex } = spec;
  if (maxFailedIndexes != null && backoffLimitPerIndex == null)
    report.required("backoffLimitPerIndex", "when maxFailedIndexes is set");
  const isLarge = (completions ?? 0) > MANY_INDEXES;
  if (isLarge && backoffLimitPerIndex != null) {
    const when = `with backoffLimitPerIndex and over ${MANY_INDEXES} completions`;
    if (maxFailedIndexes == null) report.required("maxFailedIndexes", when);
    atMost(spec, report, "maxFailedIndexes", FEW_INDEXES, when);
    atMost(spec, report, "parallelism", FEW_INDEXES, when);
    return;
  }
  atMost(spec, report, "parallelism", MANY_INDEXES, "in an Indexed Job");
  if (isLarge && (parallelism ?? 0) > FEW_INDEXES)
    report.warn(
      "range",
      "parallelism",
      `is over ${FEW_INDEXES} with over ${MANY_INDEXES} completions, so the Job may never finish`,
    );
}

function verifyRestartPolicy({ template, podFailurePolicy }: Spec, report: Report): void {
  if (!template?.spec) return;
  const policy = template.spec.restartPolicy;
  if (policy === "Never" || (policy === "OnFailure" && !podFailurePolicy)) return;
  const path = "template.spec.restartPolicy";
  const expected = podFailurePolicy ? 'be "Never" with a podFailurePolicy' : 'be "Never" or "OnFailure" in a Job';
  if (policy) report.invalid(path, policy, expected, "enum");
  else report.required(path, `to ${expected}`);
}

export function checkJobSpec(spec: Spec, report: Report): void {
  if (spec.completionMode === "Indexed") verifyIndexed(spec, report);
  else {
    const when = 'unless completionMode is "Indexed"';
    if (spec.backoffLimitPerIndex != null) report.forbidden("backoffLimitPerIndex", when);
    if (spec.maxFailedIndexes != null) report.forbidden("maxFailedIndexes", when);
    if (spec.successPolicy) report.forbidden("successPolicy", when);
  }
  if (spec.podFailurePolicy) verifyFailurePolicy(spec, report);
  verifyRestartPolicy(spec, report);
}
