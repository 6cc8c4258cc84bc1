import { CostExceeded, meter, spendOnVisits } from "./cost.js";
import { EvaluationError } from "./values.js";

// PerCallLimit and RuntimeCELCostBudget in k8s.io/apiserver/pkg/apis/cel.
const EXPRESSION_COST_LIMIT = 1_000_000;
const OBJECT_COST_LIMIT = 10_000_000;
/** About a second. */
const OBJECT_VISIT_LIMIT = 50_000_000;

/** What the expressions that run on one object have spent so far. Start it as `{}`. */
export interface Budget {
  celCost?: number;
  celVisits?: number;
}

/** Gives the expression's value, an EvaluationError or a CostExceeded. One expression may run another through this. */
export function runMetered<A, B>(
  budget: Budget,
  expression: (first: A, second: B) => unknown,
  first: A,
  second: B,
): unknown {
  const { cost: outerCost, visits: outerVisits } = meter;
  const cost = Math.min(EXPRESSION_COST_LIMIT, OBJECT_COST_LIMIT - (budget.celCost ?? 0));
  const visits = Math.min(outerVisits, OBJECT_VISIT_LIMIT - (budget.celVisits ?? 0));
  meter.cost = cost;
  meter.visits = visits;
  try {
    // Even an expression that is not charged for takes time to start.
    spendOnVisits(25);
    return expression(first, second);
  } catch (error) {
    // The stack or a string has grown too large for JavaScript.
    if (error instanceof RangeError) return new CostExceeded(true);
    // Nothing has checked the shape of a previous object, so it can upset an expression in any way.
    return error instanceof EvaluationError || error instanceof CostExceeded
      ? error
      : new EvaluationError("a value is not of its declared type");
  } finally {
    budget.celCost = (budget.celCost ?? 0) + cost - meter.cost;
    budget.celVisits = (budget.celVisits ?? 0) + visits - meter.visits;
    meter.cost = outerCost;
    meter.visits = outerVisits;
  }
}
