import { type CheckedNode, checkExpression, type Environment, planExpression } from "@kubekinds/cel/internal";
import { type Budget, runMetered } from "../library/metering.js";
import { closureOf } from "./closures.js";

export interface Program {
  tree: CheckedNode;
  /**
   * Gives the expression's value, an EvaluationError or a CostExceeded, and adds what it cost to the budget. The
   * variables are CEL values, which JSON is after `readJson`. A getter makes one lazy, and may run another program.
   */
  run(variables: Readonly<Record<string, unknown>>, budget?: Budget): unknown;
}

/**
 * Throws a CelError if the expression does not compile. `results` are the types that it may give, and none means any.
 */
export function compileProgram(source: string, environment: Environment, results?: readonly string[]): Program {
  const checked = checkExpression(source, environment, results);
  const closure = closureOf(planExpression(checked, { isCrdRule: false, isMetered: true }));
  return {
    tree: checked,
    run: (variables, budget = {}) => runMetered(budget, closure, { variables, locals: [] }, undefined),
  };
}
