// What one policy decides of one request with one parameter, after validator.Validate in k8s.io/apiserver.
import { type Budget, EvaluationError, Unknown } from "@kubekinds/cel/internal/evaluator";
import type { CompiledPolicy, Expression, Validation } from "./compile-policy.js";
import { COST_BUDGET, evaluateAll } from "./evaluation.js";

/** Whatever keeps a request from passing plainly. */
export interface Decision {
  /** `false`: a validation is false. `error`: an expression has no value. `unknown`: only a cluster can tell. */
  outcome: "false" | "error" | "unknown";
  message: string;
  /** The part of the message that an expression has made, which may hold any value of the object's. */
  computed?: string;
  expression?: Expression | undefined;
  /** The binding's validationActions do not soften it. */
  alwaysDenies?: boolean;
  /** The reason that a validation asks for in the Status. */
  reason?: string | undefined;
}

export interface Options {
  /** Under `failurePolicy: Ignore`, an error counts as a pass. */
  ignoresErrors: boolean;
  /** A Secret is within reach, so no message may be made from values. */
  isSecret: boolean;
  isLive: boolean;
}

/** RuntimeCELCostBudgetMatchConditions. */
const CONDITIONS_BUDGET = 2_500_000;
const MAX_MESSAGE_LENGTH = 5120;
const MAX_SOURCE_SHOWN = 200;
const OVER_BUDGET: Decision = { outcome: "error", message: "its expressions together pass the cost budget" };

function shown({ source }: Expression): string {
  const text = source.trim().replace(/\s+/g, " ");
  return text.length > MAX_SOURCE_SHOWN ? `${text.slice(0, MAX_SOURCE_SHOWN)}…` : text;
}

export function decisionOn(error: EvaluationError, expression?: Expression, isSecret = false): Decision {
  if (error instanceof Unknown) return { outcome: "unknown", message: error.message, expression };
  if (!expression) return { outcome: "error", message: error.message };
  return {
    outcome: "error",
    message: `${shown(expression)} has no value${isSecret ? "" : `: ${error.message}`}`,
    ...(!isSecret && { computed: error.message }),
    expression,
  };
}

/** What a cluster would have to confirm before the decisions hold. If they are all passes, it makes no difference. */
export function dependingOn(unknown: Decision | undefined, decisions: Decision[]): Decision[] {
  return unknown && decisions.length > 0
    ? [{ ...unknown, alwaysDenies: decisions.some((each) => each.alwaysDenies) }]
    : decisions;
}

function failuresOf(expressions: Expression[], results: unknown[], { isSecret }: Options): Decision[] {
  return results.flatMap((result, index) =>
    result instanceof EvaluationError ? decisionOn(result, expressions[index], isSecret) : [],
  );
}

function messageOf(
  validation: Validation,
  computed: unknown,
  { isSecret }: Options,
): Pick<Decision, "message" | "computed"> {
  const text = typeof computed === "string" && !isSecret ? computed.trim() : "";
  if (text && text.length <= MAX_MESSAGE_LENGTH && !text.includes("\n")) return { message: text, computed: text };
  return { message: validation.message?.trim() || `must satisfy ${shown(validation)}` };
}

function validate(policy: CompiledPolicy, values: object, options: Options): Decision[] {
  const { validations, auditAnnotations } = policy;
  const budget: Budget = {};
  const withoutAuthorizer = { policy, values, hasAuthorizer: false, isLive: options.isLive };
  const results = evaluateAll(validations, { ...withoutAuthorizer, hasAuthorizer: true }, budget);
  const messages =
    results &&
    evaluateAll(
      validations.map((each) => each.messageExpression),
      withoutAuthorizer,
      budget,
    );
  const annotations = messages && evaluateAll(auditAnnotations, withoutAuthorizer, { celVisits: budget.celVisits });
  if (!results || !messages || !annotations) return [OVER_BUDGET];
  const refusals = validations.flatMap((validation, index): Decision[] => {
    const result = results[index];
    if (result instanceof EvaluationError) return [decisionOn(result, validation, options.isSecret)];
    return result === true
      ? []
      : [
          {
            outcome: "false",
            ...messageOf(validation, messages[index], options),
            expression: validation,
            reason: validation.reason,
          },
        ];
  });
  // An audit annotation matters only if it fails. One that notes the user, as most do, does not.
  const faults = failuresOf(auditAnnotations, annotations, options).filter(({ outcome }) => outcome === "error");
  return [...refusals, ...faults.map((fault) => ({ ...fault, alwaysDenies: true }))];
}

/** Undefined if a condition is false. `values` is called only if there is one. */
export function decideConditions(
  policy: CompiledPolicy,
  values: () => object,
  options: Options,
): { errors: Decision[]; unknown?: Decision | undefined } | undefined {
  if (policy.matchConditions.length === 0) return { errors: [] };
  // The server does not give the conditions the Namespace.
  const inputs = {
    policy,
    values: { ...values(), namespaceObject: null },
    hasAuthorizer: true,
    isLive: options.isLive,
  };
  const conditions = evaluateAll(policy.matchConditions, inputs, { celCost: COST_BUDGET - CONDITIONS_BUDGET });
  if (!conditions) return { errors: [OVER_BUDGET] };
  if (conditions.includes(false)) return undefined;
  const failures = failuresOf(policy.matchConditions, conditions, options);
  const errors = failures.filter(({ outcome }) => outcome === "error");
  return { errors, unknown: failures.find(({ outcome }) => outcome === "unknown") };
}

export function decide(policy: CompiledPolicy, values: object, options: Options): Decision[] {
  const conditions = decideConditions(policy, () => values, options);
  if (!conditions) return [];
  const decisions = conditions.errors.length > 0 ? conditions.errors : validate(policy, values, options);
  return dependingOn(
    conditions.unknown,
    decisions.filter(({ outcome }) => outcome !== "error" || !options.ignoresErrors),
  );
}
