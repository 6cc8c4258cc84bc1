import type { CheckedNode } from "../check/checked-tree.js";
import { type PlanContext, type Planned, totalCost } from "./planned.js";
import { array, call, constant, once, type Step } from "./steps.js";

// The API server's prices for building one.
const LIST_COST = 10;
const MAP_COST = 30;

function written(step: Step): Planned {
  return { step, cost: 0, isSafe: true, isConstant: true };
}

export function planLiteral({ kind, name, value = null }: CheckedNode): Planned {
  if (kind === "type") return written(once(call("celType", constant(name))));
  if (Array.isArray(value)) return written(once(call("celBytes", array(value.map(constant)))));
  if (name === "double" || name === "uint")
    return written(once(call(name === "uint" ? "celUint" : "celDouble", constant(value))));
  return written(constant(typeof value === "bigint" && Number.isSafeInteger(Number(value)) ? Number(value) : value));
}

/** The server charges nothing for an entry that is a constant, but thousands of them take time. */
export function planAggregate({ kind, operands }: CheckedNode, context: PlanContext): Planned {
  const parts = operands.map((operand) => context.plan(operand, context));
  const steps = parts.map(({ step }) => step);
  const isConstant = parts.every((part) => part.isConstant);
  if (kind === "list") {
    if (isConstant) return written(once(array(steps)));
    const step = operands.some(({ name }) => name === "?") ? call("celPresent", array(steps)) : array(steps);
    return { step, cost: LIST_COST + totalCost(parts) + Math.floor(parts.length / 50) };
  }
  const entries = steps.flatMap((step, index) => (index % 2 ? [array([steps[index - 1] as Step, step])] : []));
  const step = call("celMap", array(entries));
  // A key of another type fails, which must happen when the expression runs.
  const hasScalarKeys = operands.every((operand, index) => index % 2 || operand.kind === "literal");
  if (isConstant && hasScalarKeys) return written(once(step));
  return { step, cost: MAP_COST + totalCost(parts) + Math.floor(entries.length / 10) };
}
