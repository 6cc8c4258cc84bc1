// A Job's podFailurePolicy.
import { dangling } from "@kubekinds/core-v1/internal";
import { conflict, needsOneOf, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type {
  IJobSpec,
  IPodFailurePolicyOnExitCodesRequirement,
  IPodFailurePolicyRule,
} from "../../generated/types.js";

export function checkPodFailurePolicyOnExitCodesRequirement(
  { operator, values }: Wire<IPodFailurePolicyOnExitCodesRequirement>,
  context: RuleContext,
): void {
  values?.forEach((code, index) => {
    if (code === 0 && operator === "In") context.invalid(["values", index], code, 'be a failure when operator is "In"');
    if (code < (values[index - 1] ?? code)) context.invalid(["values", index], code, "be above the code before it");
  });
}

export function checkPodFailurePolicyRule(rule: Wire<IPodFailurePolicyRule>, context: RuleContext): void {
  if (!rule.onPodConditions?.length) {
    if (!rule.onExitCodes) needsOneOf(context, ["onExitCodes", "onPodConditions"]);
  } else if (rule.onExitCodes) conflict(context, "onPodConditions", "onExitCodes");
}

export function verifyFailurePolicy(spec: Wire<IJobSpec>, context: RuleContext): void {
  if (spec.podReplacementPolicy === "TerminatingOrFailed")
    context.invalid("podReplacementPolicy", spec.podReplacementPolicy, 'be "Failed" with a podFailurePolicy', "enum");
  const pod = spec.template?.spec;
  let names: Set<unknown> | undefined;
  spec.podFailurePolicy?.rules?.forEach(({ action, onExitCodes }, index) => {
    if (action === "FailIndex" && spec.backoffLimitPerIndex == null)
      context.invalid(["podFailurePolicy", "rules", index, "action"], action, "come with a backoffLimitPerIndex");
    const name = onExitCodes?.containerName;
    if (name == null) return;
    names ??= new Set([...(pod?.containers ?? []), ...(pod?.initContainers ?? [])].map((container) => container.name));
    if (!names.has(name))
      dangling(
        name,
        context,
        ["podFailurePolicy", "rules", index, "onExitCodes", "containerName"],
        "the pod's containers",
      );
  });
}
