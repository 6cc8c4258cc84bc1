// `a.b`, `a[b]`, their optional forms, and `has(a.b)`. A step from an optional is optional too.
import type { CheckedNode } from "../check/checked-tree.js";
import { contentOf, isDynamic } from "../check/types.js";
import { unescapeField } from "../crd/field-names.js";
import type { PlanContext, Planned } from "./planned.js";
import { call, constant, libraryFunction } from "./steps.js";

export function planAccess({ kind, name, operands }: CheckedNode, context: PlanContext): Planned {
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
