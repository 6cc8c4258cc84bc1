// Turns a checked tree into a plan.
import { CelError } from "../cel-error.js";
import type { CheckedNode } from "../check/checked-tree.js";
import { planAccess } from "./access.js";
import { planFunction } from "./calls.js";
import { planAggregate, planLiteral } from "./literals.js";
import { planMacro } from "./macros.js";
import { metered, type PlanContext, type Planned, type PlanOptions, planCondition } from "./planned.js";
import { lambda, libraryFunction, operator, type Step } from "./steps.js";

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
      return planAggregate(node, context);
    case "object":
      throw new CelError(`a ${node.name} cannot be built`);
    default:
      return planAccess(node, context);
  }
}

export function planExpression(root: CheckedNode, options: PlanOptions): Step {
  return metered(plan(root, { ...options, locals: [], plan }), options);
}
