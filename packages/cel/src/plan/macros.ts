// Loops, and the other calls that declare a variable.
import type { CheckedNode } from "../check/checked-tree.js";
import { metered, type PlanContext, type Planned, planCondition } from "./planned.js";
import { array, call, constant, type LibraryName, lambda, libraryFunction, operator, type Step } from "./steps.js";

/** By macro, the function that runs the loop, and what the API server charges for each turn besides the body. */
const LOOPS: Record<string, [LibraryName, turnCost: number]> = {
  ".all": ["celAll", 3],
  ".exists": ["celExists", 4],
  ".exists_one": ["celExistsOne", 0],
  ".existsOne": ["celExistsOne", 0],
  ".map": ["celCollect", 12],
  ".filter": ["celCollect", 12],
  ".transformList": ["celCollect", 12],
  ".transformMap": ["celCollectMap", 3],
  ".transformMapEntry": ["celCollectMap", 2],
  ".sortBy": ["celSortBy", 12],
};

/** What one turn gives, which is `undefined` where a filter leaves the item out. */
function planTurn({ name, operands }: CheckedNode, first: Step, turnCost: number, inner: PlanContext): Planned {
  const [, ...bodies] = operands as [CheckedNode, CheckedNode, CheckedNode?];
  const last = bodies.at(-1) as CheckedNode;
  let result: Planned;
  if (name === ".filter") result = { step: first, cost: 1 };
  else result = /^\.(?:all|exists)/.test(name) ? planCondition(last, inner) : inner.plan(last, inner);
  const step = name === ".transformMap" ? call("celMap", array([array([first, result.step])])) : result.step;
  const kept = { step, cost: result.cost + turnCost };
  if (name !== ".filter" && bodies.length === 1) return kept;
  const filter = planCondition(bodies[0], inner);
  return { step: operator("?:", [filter.step, metered(kept, inner), constant(undefined)]), cost: filter.cost };
}

export function planMacro(node: CheckedNode, context: PlanContext): Planned {
  const { name, operands, variables = [] } = node;
  const target = context.plan(operands[0] as CheckedNode, context);
  const slot = context.locals.length;
  const slots = variables.map((_, index) => slot + index);
  const inner = { ...context, locals: [...context.locals, ...variables] };
  const loop = LOOPS[name];
  if (loop) {
    const inLoop = { ...inner, isMetered: true };
    const turn = planTurn(node, { kind: "local", slot }, loop[1], inLoop);
    const body = metered({ step: turn.step, cost: Math.max(turn.cost, 1) }, inLoop);
    return { step: call(loop[0], target.step, lambda(slots, body)), cost: target.cost + 1 };
  }
  const body = metered(inner.plan(operands[1] as CheckedNode, inner), inner);
  if (name === ".bind")
    return { step: { kind: "call", callee: lambda(slots, body), args: [target.step] }, cost: target.cost };
  const present = lambda(slots, name === ".optMap" ? call("celOptional", body) : body);
  return { step: call("celEither", target.step, present, libraryFunction("celOptional")), cost: target.cost + 2 };
}
