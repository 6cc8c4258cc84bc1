// Runs expressions that are known only at run time, with no eval.
import { type CheckedNode, checkExpression, type Environment, planExpression } from "@kubekinds/cel/internal";
import { setOwn } from "@kubekinds/runtime/internal";
import { closureOf } from "./evaluate/closures.js";
import { type Budget, runMetered } from "./library/metering.js";
import { writeJson } from "./library/patches.js";
import { celDouble } from "./library/values.js";

export { CostExceeded } from "./library/cost.js";
export type { Budget } from "./library/metering.js";
export { ServerPanic } from "./library/patches.js";
export { EvaluationError, Unknown } from "./library/values.js";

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

/** The JSON of a program's value, or else an EvaluationError or a CostExceeded. */
export function jsonOf(value: unknown, budget: Budget): unknown {
  return runMetered(budget, writeJson, value, undefined);
}

/**
 * Makes a CEL value of JSON that has no schema: a number with a fraction becomes a double. The input is not changed.
 */
export function readJson(json: unknown): unknown {
  if (typeof json === "number") return Number.isInteger(json) && Math.abs(json) < 2 ** 63 ? json : celDouble(json);
  if (typeof json !== "object" || json === null) return json;
  let copy: object | undefined;
  for (const [key, value] of Object.entries(json)) {
    const read = readJson(value);
    if (read === value) continue;
    copy ??= Array.isArray(json) ? [...json] : { ...json };
    setOwn(copy, key, read);
  }
  return copy ?? json;
}
