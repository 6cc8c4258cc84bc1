// `a.b`, `a[b]`, their optional forms, and `has(a.b)`. A step from an optional is optional too.
import { type Compiled, call, expectType, type Scope } from "./compiled.js";
import { type Node, optionalEntry, RuleError } from "./parse.js";
import { fieldType, unescapeField } from "./schema-types.js";
import { BOOL, type CelType, DYN, describe, isDynamic, named, paramOf } from "./types.js";

interface Step {
  from: Compiled;
  key: string;
  keyCost: number;
  /** Of what it finds. */
  type: CelType;
  isField: boolean;
}

function isOptional({ type }: Compiled): boolean {
  return type.name === "optional";
}

function containerOf(from: Compiled): CelType {
  return isOptional(from) ? paramOf(from.type, 0) : from.type;
}

function fieldStep(operand: Node, spelling: string, scope: Scope): Step {
  const from = scope.compile(operand, scope);
  const container = containerOf(from);
  const name = container.name === "map" ? spelling : unescapeField(spelling);
  let type: CelType | undefined;
  if (container.name === "map") type = paramOf(container, 1);
  else type = isDynamic(container) ? DYN : fieldType(container, name);
  if (!type) {
    throw new RuleError(`${container.name === "object" ? "the schema" : describe(container)} has no field ${spelling}`);
  }
  return { from, key: JSON.stringify(name), keyCost: 0, type, isField: container.name === "object" };
}

function take({ from, key, keyCost, type, isField }: Step, optional: boolean, scope: Scope): Compiled {
  const cost = from.cost + keyCost + 1;
  if (!optional && !isOptional(from))
    return { code: call(scope, isField ? "celField" : "celAt", from.code, key), type, cost };
  const code = call(scope, "celFindOptional", from.code, key, scope.use(isField ? "celFindField" : "celFind"));
  return { code, type: named("optional", type), cost, safe: isField && from.safe === true };
}

export function compileSelect([operand, name]: [Node, string], optional: boolean, scope: Scope): Compiled {
  return take(fieldStep(operand, name, scope), optional, scope);
}

export function compileIndex([operand, index]: [Node, Node], scope: Scope): Compiled {
  const from = scope.compile(operand, scope);
  const optional = optionalEntry(index);
  const key = scope.compile(optional ?? index, scope);
  const container = containerOf(from);
  if (container.name === "list") expectType(key, "int");
  else if (container.name !== "map" && !isDynamic(container)) {
    throw new RuleError(`${describe(container)} cannot be indexed`);
  }
  const type = container.params.at(-1) ?? DYN;
  return take({ from, key: key.code, keyCost: key.cost, type, isField: false }, optional !== undefined, scope);
}

export function compileHas(node: Node, scope: Scope): Compiled {
  if (node.op !== ".") throw new RuleError("has() takes a field, such as has(self.name)");
  const step = fieldStep(...node.args, scope);
  const { from, key, isField } = step;
  let code: string;
  if (isOptional(from)) code = call(scope, "celHasValue", take(step, true, scope).code);
  else code = isField ? call(scope, "celHasField", from.code, key) : call(scope, "celHasKey", key, from.code);
  return { code, type: BOOL, cost: from.cost, safe: isField && from.safe === true };
}
