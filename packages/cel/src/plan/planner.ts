// Turns a checked tree into a plan.

import { CelError } from "../cel-error.js";
import type { CheckedNode } from "../check/checked-tree.js";
import { contentOf, isDynamic } from "../check/types.js";
import { unescapeField } from "../crd/fields.js";
import { LIST_COST, MAP_COST, OBJECT_COST } from "../estimate/call-costs.js";
import { planFunction } from "./calls.js";
import { planMacro } from "./macros.js";
import { metered, type PlanContext, type Planned, type PlanOptions, planCondition, totalCost } from "./planned.js";
import { array, call, constant, lambda, libraryFunction, once, operator, type Step } from "./steps.js";

function written(step: Step): Planned {
  return { step, cost: 0, isSafe: true, isConstant: true };
}

function planLiteral({ kind, name, value = null }: CheckedNode): Planned {
  if (kind === "type") return written(once(call("celType", constant(name))));
  if (Array.isArray(value)) return written(once(call("celBytes", array(value.map(constant)))));
  if (name === "double" || name === "uint")
    return written(once(call(name === "uint" ? "celUint" : "celDouble", constant(value))));
  return written(constant(typeof value === "bigint" && Number.isSafeInteger(Number(value)) ? Number(value) : value));
}

/** The server charges nothing for an entry that is a constant, but thousands of them take time. */
function planAggregate({ kind, name, operands }: CheckedNode, context: PlanContext): Planned {
  const parts = operands.map((operand) => context.plan(operand, context));
  const steps = parts.map(({ step }) => step);
  const isConstant = parts.every((part) => part.isConstant);
  if (kind === "list") {
    if (isConstant) return written(once(array(steps)));
    const step = operands.some(({ name }) => name === "?") ? call("celPresent", array(steps)) : array(steps);
    return { step, cost: LIST_COST + totalCost(parts) + Math.floor(parts.length / 50) };
  }
  const entries = steps.flatMap((step, index) => (index % 2 ? [array([steps[index - 1] as Step, step])] : []));
  if (kind === "object") {
    if (!/^(?:JSONPatch$|Object\b)/.test(name)) throw new CelError(`a ${name} cannot be built`);
    return { step: call("celObject", constant(name), array(entries)), cost: OBJECT_COST + totalCost(parts) };
  }
  const step = call("celMap", array(entries));
  // A key of another type fails, which must happen when the expression runs.
  const hasScalarKeys = operands.every((operand, index) => index % 2 || operand.kind === "literal");
  if (isConstant && hasScalarKeys) return written(once(step));
  return { step, cost: MAP_COST + totalCost(parts) + Math.floor(entries.length / 10) };
}

/** `a.b`, `a[b]`, their optional forms, and `has(a.b)`. A step from an optional is optional too. */
function planAccess({ kind, name, operands }: CheckedNode, context: PlanContext): Planned {
  const [fromNode, keyNode] = operands as [CheckedNode, CheckedNode?];
  const from = context.plan(fromNode, context);
  const isFromOptional = fromNode.type.name === "optional";
  const container = isFromOptional ? contentOf(fromNode.type) : fromNode.type;
  // In a custom resource, a field that is null counts as unset. A map's value does not.
  const isField = context.isCrdRule && container.name === "object";
  const field = context.isCrdRule && container.name !== "map" ? unescapeField(name) : name;
  const key = keyNode ? context.plan(keyNode, context) : { step: constant(field), cost: 0 };
  const isSafe = isField && from.isSafe;
  const optional = call("celFindOptional", from.step, key.step, libraryFunction(isField ? "celFindField" : "celFind"));

  if (kind === "has") {
    // A dyn may turn out to be an optional.
    if (isFromOptional || isDynamic(container)) return { step: call("celHasValue", optional), cost: from.cost, isSafe };
    const step = isField ? call("celHasField", from.step, key.step) : call("celHasKey", key.step, from.step);
    return { step, cost: from.cost, isSafe };
  }
  const cost = from.cost + key.cost + 1;
  if (isFromOptional || kind === ".?" || name === "[?]") return { step: optional, cost, isSafe };
  return { step: call(isField ? "celField" : isDynamic(container) ? "celSelect" : "celAt", from.step, key.step), cost };
}

function planLogic(sign: "&&" | "||", nodes: CheckedNode[], context: PlanContext): Planned {
  const parts = nodes.map((node) => planCondition(node, context));
  const steps = parts.map((part, index) => (index === 0 ? part.step : metered(part, context)));
  const step: Step = parts.slice(0, -1).every((part) => part.isSafe)
    ? operator(sign, steps)
    : {
        kind: "call",
        callee: libraryFunction(sign === "&&" ? "celAnd" : "celOr"),
        args: steps.map((each) => lambda([], each)),
      };
  // The server charges nothing for an operand that is a constant, but thousands of them take time.
  const cost = (parts[0] as Planned).cost + Math.floor(parts.length / 10);
  return { step, cost, isSafe: parts.every((part) => part.isSafe) };
}

function planConditional([test, ...branches]: CheckedNode[], context: PlanContext): Planned {
  const condition = planCondition(test as CheckedNode, context);
  const parts = branches.map((branch) => plan(branch, context));
  const step = operator("?:", [condition.step, ...parts.map((part) => metered(part, context))]);
  return { step, cost: condition.cost, isSafe: condition.isSafe && parts.every((part) => part.isSafe) };
}

function planCall(node: CheckedNode, context: PlanContext): Planned {
  const { name, operands } = node;
  if (name === "&&" || name === "||") return planLogic(name, operands, context);
  if (name === "?:") return planConditional(operands, context);
  if (name === "[]" || name === "[?]") return planAccess(node, context);
  if (name !== "!") return planFunction(node, context);
  const { step, cost, isSafe } = planCondition(operands[0] as CheckedNode, context);
  return { step: operator("!", [step]), cost: cost + 1, isSafe };
}

function plan(node: CheckedNode, context: PlanContext): Planned {
  switch (node.kind) {
    case "literal":
    case "type":
      return planLiteral(node);
    case "name": {
      const slot = context.locals.lastIndexOf(node.name);
      if (slot >= 0) return { step: { kind: "local", slot }, cost: 1, isSafe: true };
      return { step: { kind: "variable", name: node.name }, cost: 1, isSafe: context.isCrdRule };
    }
    case "call":
      return planCall(node, context);
    case "macro":
      return planMacro(node, context);
    case "list":
    case "map":
    case "object":
      return planAggregate(node, context);
    default:
      return planAccess(node, context);
  }
}

export function planExpression(root: CheckedNode, options: PlanOptions): Step {
  return metered(plan(root, { ...options, locals: [], plan }), options);
}
