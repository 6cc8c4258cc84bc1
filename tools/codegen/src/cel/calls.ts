// Calls and operators. The commonest have a quicker form where an operand is written out in the rule.
import { compilePattern } from "../pattern/index.js";
import { compileHas } from "./access.js";
import { type Compiled, call, type Scope, totalCost } from "./compiled.js";
import { NAMED_FORMATS } from "./library.js";
import { MACROS } from "./macros.js";
import { compileOverloaded, overloadTable } from "./overloads.js";
import { dottedName, type Node, RuleError } from "./parse.js";
import { BOOL, named } from "./types.js";

function isSurely(operand: Compiled, name: string): boolean {
  return operand.type.name === name && !operand.type.unsure;
}

/** Keeps the pattern's matcher out of the bundle wherever JavaScript's own will do. */
function compileConstantMatch(text: Compiled, pattern: string, scope: Scope): Compiled {
  let matcher: string;
  try {
    matcher = scope.hoist(compilePattern(pattern, scope.use));
  } catch (error) {
    throw new RuleError((error as Error).message);
  }
  if (text.type.name !== "string" && text.type.name !== "dyn") throw new RuleError("matches applies to a string");
  const code = `${matcher}.test(${call(scope, "celSpendOnMatch", text.code, String(pattern.length))})`;
  return { code, type: BOOL, cost: text.cost + 1 };
}

export function compileFunction(name: string, args: Node[], scope: Scope, receiver?: Compiled): Compiled {
  const [first] = args;
  if (name === "has" && first && args.length === 1) return compileHas(first, scope);
  const operands = [...(receiver ? [receiver] : []), ...args.map((arg) => scope.compile(arg, scope))];
  const last = args.at(-1);
  if (/^\.?matches$/.test(name) && operands.length === 2 && last?.op === "value" && typeof last.args === "string") {
    return compileConstantMatch(operands[0] as Compiled, last.args, scope);
  }
  return compileOverloaded(name, operands, scope);
}

export function compileMethod([name, receiver, args]: [string, Node, Node[]], scope: Scope): Compiled {
  const namespace = dottedName(receiver);
  if (namespace && overloadTable().has(`${namespace}.${name}`))
    return compileFunction(`${namespace}.${name}`, args, scope);
  if (namespace === "format" && args.length === 0 && NAMED_FORMATS.includes(name)) {
    const code = call(scope, "celValue", call(scope, "celNamedFormat", JSON.stringify(name)));
    return { code, type: named("format"), cost: 1, safe: true };
  }
  const target = scope.compile(receiver, scope);
  const [macro, ...arities] = MACROS.get(name) ?? [undefined, 0];
  return macro && arities.includes(args.length)
    ? macro(target, args, scope)
    : compileFunction(`.${name}`, args, scope, target);
}

export function compileOperator(operator: string, args: [Node, Node], scope: Scope): Compiled {
  const [left, right] = args.map((arg) => scope.compile(arg, scope)) as [Compiled, Compiled];
  const cost = totalCost([left, right]);
  const both = (name: string): boolean => isSurely(left, name) && isSurely(right, name);
  const inline = (symbol: string): Compiled => ({
    code: `(${left.code} ${symbol} ${right.code})`,
    type: BOOL,
    cost: cost + 1,
    safe: Boolean(left.safe && right.safe),
  });
  if (operator === "==" || operator === "!=") {
    // An int may be a number or a bigint, which only loose equality compares by value.
    if (both("int")) return inline(operator);
    if (both("bool") || (both("string") && (left.constant || right.constant))) return inline(`${operator}=`);
  }
  if (/^[<>]=?$/.test(operator) && both("int")) return inline(operator);
  if (operator === "in" && right.constant && right.type.name === "list") {
    return { code: call(scope, "celInLiterals", left.code, right.code), type: BOOL, cost };
  }
  return compileOverloaded(operator, [left, right], scope);
}
