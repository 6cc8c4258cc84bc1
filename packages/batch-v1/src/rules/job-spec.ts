// What holds for a JobSpec, in a Job and in a template alike.
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IJobSpec } from "../../generated/types.js";
import { verifyFailurePolicy } from "./failure-policy.js";

type Spec = Wire<IJobSpec>;

// A Job's status lists indexes, and these limits keep it small.
const MANY_INDEXES = 100_000;
const FEW_INDEXES = 10_000;

function atMost(
  spec: Spec,
  context: RuleContext,
  field: "parallelism" | "maxFailedIndexes",
  most: number,
  when: string,
): void {
  if ((spec[field] ?? 0) > most) context.invalid(field, spec[field], `be at most ${most} ${when}`, "range");
}

function verifyIndexed(spec: Spec, context: RuleContext): void {
  const { completions, parallelism, maxFailedIndexes, backoffLimitPerIndex } = spec;
  if (maxFailedIndexes != null && backoffLimitPerIndex == null)
    context.required("backoffLimitPerIndex", "when maxFailedIndexes is set");
  const isLarge = (completions ?? 0) > MANY_INDEXES;
  if (isLarge && backoffLimitPerIndex != null) {
    const when = `with backoffLimitPerIndex and over ${MANY_INDEXES} completions`;
    if (maxFailedIndexes == null) context.required("maxFailedIndexes", when);
    atMost(spec, context, "maxFailedIndexes", FEW_INDEXES, when);
    atMost(spec, context, "parallelism", FEW_INDEXES, when);
    return;
  }
  atMost(spec, context, "parallelism", MANY_INDEXES, "in an Indexed Job");
  if (isLarge && (parallelism ?? 0) > FEW_INDEXES)
    context.warn(
      "range",
      "parallelism",
      `is over ${FEW_INDEXES} with over ${MANY_INDEXES} completions, so the Job may never finish`,
    );
}

function verifyRestartPolicy({ template, podFailurePolicy }: Spec, context: RuleContext): void {
  if (!template?.spec) return;
  const policy = template.spec.restartPolicy;
  if (policy === "Never" || (policy === "OnFailure" && !podFailurePolicy)) return;
  const path = "template.spec.restartPolicy";
  const expected = podFailurePolicy ? 'be "Never" with a podFailurePolicy' : 'be "Never" or "OnFailure" in a Job';
  if (policy) context.invalid(path, policy, expected, "enum");
  else context.required(path, `to ${expected}`);
}

export function checkJobSpec(spec: Spec, context: RuleContext): void {
  if (spec.completionMode === "Indexed") verifyIndexed(spec, context);
  else {
    const when = 'unless completionMode is "Indexed"';
    if (spec.backoffLimitPerIndex != null) context.forbidden("backoffLimitPerIndex", when);
    if (spec.maxFailedIndexes != null) context.forbidden("maxFailedIndexes", when);
    if (spec.successPolicy) context.forbidden("successPolicy", when);
  }
  if (spec.podFailurePolicy) verifyFailurePolicy(spec, context);
  verifyRestartPolicy(spec, context);
}
