// Runs a policy's expressions against a cost budget, after ForInput and variableAccessor in
// k8s.io/apiserver/pkg/admission/plugin/cel.
import { type Budget, CostExceeded, EvaluationError, jsonOf, Unknown } from "@kubekinds/cel/internal/evaluator";
import type { CompiledPolicy, Expression } from "./compile-policy.js";
import { defineUnknown } from "./server-fields.js";

/** RuntimeCELCostBudget. */
export const COST_BUDGET = 10_000_000;

/** An expression that passes its own cost limit has failed, like any other that has no value. */
function settled(result: unknown): unknown {
  if (!(result instanceof CostExceeded)) return result;
  return result.isOwnLimit
    ? new Unknown("more work than an offline check will do")
    : new EvaluationError("it passes the cost limit");
}

/** A live cluster has nobody to leave the answer to. */
function final(result: unknown, { isLive }: Inputs): unknown {
  const value = settled(result);
  return isLive && value instanceof Unknown ? new EvaluationError(`it needs ${value.message}`) : value;
}

/** Each variable runs at most once, when it is first read. */
function lazyVariables({ variables }: CompiledPolicy, activation: Record<string, unknown>, budget: Budget): object {
  const results = new Map<string, unknown>();
  const lazy = {};
  for (const [name, expression] of variables) {
    const get = (): unknown => {
      if (!results.has(name)) results.set(name, settled(expression.run(activation, budget)));
      const result = results.get(name);
      if (result instanceof EvaluationError) throw result;
      return result;
    };
    Object.defineProperty(lazy, name, { get, enumerable: true });
  }
  return lazy;
}

export interface Inputs {
  policy: CompiledPolicy;
  /** All the variables of an expression, but for `variables` and `authorizer`. */
  values: object;
  hasAuthorizer: boolean;
  isLive: boolean;
}

/** The result of each expression, a value or an EvaluationError. Undefined if together they overrun the budget. */
export function evaluateAll(
  expressions: (Expression | undefined)[],
  inputs: Inputs,
  budget: Budget,
): unknown[] | undefined {
  const { policy, values, hasAuthorizer, isLive } = inputs;
  if (!expressions.some(Boolean)) return [];
  const activation: Record<string, unknown> = { ...values };
  activation.variables = lazyVariables(policy, activation, budget);
  for (const name of ["authorizer", "authorizer.requestResource"]) {
    if (!hasAuthorizer) Object.defineProperty(activation, name, { get: missingAuthorizer });
    // The user of a live cluster may do anything, so there is nothing to look up.
    else if (isLive) activation[name] = {};
    else defineUnknown(activation, name, "what the user who applies it may do");
  }
  const results: unknown[] = [];
  for (const expression of expressions) {
    results.push(expression && final(expression.run(activation, budget), inputs));
    if ((budget.celCost ?? 0) > COST_BUDGET) return undefined;
  }
  return results;
}

/** The JSON of what a mutation gives, or an EvaluationError. Each has a budget of its own. */
export function evaluatePatch(mutation: Expression, inputs: Inputs): unknown {
  const budget: Budget = {};
  const [value] = evaluateAll([mutation], inputs, budget) ?? [new EvaluationError("it passes the cost budget")];
  return value instanceof EvaluationError ? value : final(jsonOf(value, budget), inputs);
}

function missingAuthorizer(): never {
  throw new EvaluationError("there is no authorizer here");
}
