// What the parts of the planner hand one another.
import type { CheckedNode } from "../check/checked-tree.js";
import { type CelType, isDynamic } from "../check/types.js";
import { call, constant, operator, type Step } from "./steps.js";

export interface Planned {
  step: Step;
  /** The API server's price for the parts that always run. A part that may not run pays its own. */
  cost: number;
  /** It cannot fail, so `||` and `&&` have no error to absorb. */
  isSafe?: boolean;
  /** It is written out in the expression. */
  isConstant?: boolean;
}

export interface PlanOptions {
  /** The values are a custom resource's: fields have escaped names, and a variable is always there. */
  isCrdRule: boolean;
  /** Whether steps are charged for. Inside a loop they always are. */
  isMetered: boolean;
}

export interface PlanContext extends PlanOptions {
  /** The macros' variables, outermost first. */
  locals: readonly string[];
  plan: (node: CheckedNode, context: PlanContext) => Planned;
}

export function totalCost(parts: Planned[]): number {
  return parts.reduce((total, part) => total + part.cost, 0);
}

/** The step for something that runs only sometimes, and pays when it does. */
export function metered({ step, cost }: Planned, { isMetered }: PlanOptions): Step {
  return isMetered && cost > 0 ? operator(",", [call("celSpend", constant(cost)), step]) : step;
}

/** Whether the value is sure to be of its declared type. */
export function isSure(type: CelType): boolean {
  return !isDynamic(type) && !type.isUnsure && type.name !== "null_type";
}

/** An expression that gives true or false, or fails. */
export function planCondition(node: CheckedNode, context: PlanContext): Planned {
  const planned = context.plan(node, context);
  return isSure(node.type) ? planned : { step: call("celCondition", planned.step), cost: planned.cost };
}
