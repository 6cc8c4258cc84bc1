// The statuses whose conditions the server checks.
import type { ICondition } from "@kubekinds/apimachinery";
import { qualifiedName } from "@kubekinds/apimachinery/internal";
import type { IFlowSchemaStatus } from "@kubekinds/flowcontrol-v1";
import type { IPodDisruptionBudgetStatus } from "@kubekinds/policy-v1";
import { allowOnly, eachIn, inRange, maxSize, type RuleContext, unique, type Wire } from "@kubekinds/runtime/internal";

export type Conditioned = Wire<{ conditions: ICondition[] }>;

export const CONDITION_STATES: readonly string[] = ["True", "False", "Unknown"];
const REASON = /^[A-Za-z](?:[\w,:]*\w)?$/;

/** `ValidateCondition` in apimachinery. */
function verifyCondition(condition: Wire<ICondition>, context: RuleContext): void {
  const { type, status, reason } = condition;
  qualifiedName(type ?? "", context, "type");
  allowOnly(status ?? "", context, CONDITION_STATES, "status");
  inRange(condition.observedGeneration, context, 0, undefined, "observedGeneration");
  if (!condition.lastTransitionTime) context.required("lastTransitionTime");
  if (!reason) context.required("reason");
  else if (!REASON.test(reason))
    context.invalid("reason", reason, 'be one word in CamelCase, such as "InsufficientPods"');
  maxSize(reason, context, 1024, "reason");
  maxSize(condition.message, context, 32 * 1024, "message");
}

export function verifyConditions({ conditions }: Conditioned, context: RuleContext): void {
  unique(conditions, context, "type", "conditions");
  eachIn(context, "conditions", conditions, verifyCondition);
}

export function budgetStatus(status: Wire<IPodDisruptionBudgetStatus>, context: RuleContext): void {
  for (const field of ["currentHealthy", "desiredHealthy", "disruptionsAllowed", "expectedPods"] as const)
    inRange(status[field], context, 0, undefined, field);
  verifyConditions(status, context);
}

export function flowControlStatus({ conditions }: Wire<IFlowSchemaStatus>, context: RuleContext): void {
  unique(conditions, context, "type", "conditions");
  eachIn(context, "conditions", conditions, ({ type }) => type || context.required("type"));
}
