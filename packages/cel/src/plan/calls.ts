// Functions and operators. The commonest have a quicker form where the types are sure or an operand is a literal.
import { CelError } from "../cel-error.js";
import type { CheckedNode } from "../check/checked-tree.js";
import { isTypeParameter } from "../check/overloads.js";
import type { CelType } from "../check/types.js";
import { implementationOf } from "./implementations.js";
import { isSure, metered, type PlanContext, type Planned, totalCost } from "./planned.js";
import {
  array,
  call,
  constant,
  type LibraryName,
  lambda,
  libraryFunction,
  type Operator,
  once,
  operator,
  type Step,
} from "./steps.js";

/** What `type(value)` is called, where that is not the checker's name for it. */
const RUNTIME_NAMES: Record<string, string> = {
  cidr: "net.CIDR",
  duration: "google.protobuf.Duration",
  format: "kubernetes.NamedFormat",
  ip: "net.IP",
  optional: "optional_type",
  quantity: "kubernetes.Quantity",
  semver: "kubernetes.Semver",
  timestamp: "google.protobuf.Timestamp",
  url: "kubernetes.URL",
};
const ORDERING = /^[<>]=?$/;
/** A comparison with a longer text is charged for by its length. */
const MAX_INLINE_TEXT = 100;

/** The function itself if the operands' types settle it, and otherwise one that chooses when it sees their values. */
function planCallee({ name, operands, overloads = [] }: CheckedNode): Step {
  const choices = new Map<string, [types: string[], implementation: LibraryName]>();
  for (const overload of overloads) {
    const implementation = implementationOf(name, overload, overloads.length === 1);
    if (!implementation) throw new CelError(`${name}() cannot be run`);
    const isOpen = (param: CelType, index: number): boolean =>
      !isTypeParameter(param) && !isSure(operands[index]?.type as CelType);
    if (ORDERING.test(name) || overload.library === "authz" || !overload.params.some(isOpen))
      return libraryFunction(implementation);
    const types = overload.params.map((param) =>
      isTypeParameter(param) ? "" : (RUNTIME_NAMES[param.name] ?? param.name),
    );
    // The server charges for a search by the list's length only if it knew beforehand that it had a list.
    choices.set(types.join(), [
      types,
      implementation === "celIn" && overloads.length > 1 ? "celInLiterals" : implementation,
    ]);
  }
  const table = [...choices.values()].map(([types, implementation]) =>
    array([array(types.map(constant)), libraryFunction(implementation)]),
  );
  return once(call("celOverloads", constant(name.replace(/^\./, "")), array(table)));
}

/** JavaScript's own operator, where that means the same. */
function nativeOperator({ name, operands }: CheckedNode): Operator | undefined {
  const areSurely = (typeName: string): boolean => operands.every(({ type }) => type.name === typeName && isSure(type));
  const isEquality = name === "==" || name === "!=";
  // An int may be a number or a bigint, which only loose equality compares by value.
  if ((isEquality || ORDERING.test(name)) && areSurely("int")) return name as Operator;
  const hasShortText = operands.some(({ value }) => typeof value === "string" && value.length <= MAX_INLINE_TEXT);
  return isEquality && (areSurely("bool") || (areSurely("string") && hasShortText)) ? `${name}=` : undefined;
}

export function planFunction(node: CheckedNode, context: PlanContext): Planned {
  const { name, operands } = node;
  const parts = operands.map((operand) => context.plan(operand, context));
  const steps = parts.map(({ step }) => step);
  const [first, second] = parts as [Planned, Planned];
  const cost = totalCost(parts) + 1;
  const sign = nativeOperator(node);
  if (sign) return { step: operator(sign, steps), cost, isSafe: parts.every(({ isSafe }) => isSafe) };
  // cel-go's optimizer does not even evaluate what is looked for in an empty list.
  if (name === "in" && operands[1]?.kind === "list" && operands[1].operands.length === 0)
    return { step: constant(false), cost: 0, isSafe: true };
  if (name === "in" && second.isConstant && operands[1]?.type.name === "list")
    return { step: call("celInLiterals", ...steps), cost: cost - 1 };
  const pattern = operands[1]?.value;
  if (name.endsWith("matches") && typeof pattern === "string")
    return { step: { kind: "match", pattern, text: first.step }, cost };
  if (name === ".or" || name === ".orValue") {
    const keep = libraryFunction(name === ".or" ? "celOptional" : "celIdentity");
    return { step: call("celEither", first.step, keep, lambda([], metered(second, context))), cost: first.cost };
  }
  if (name === "?") return { step: call("celContent", first.step), cost: first.cost };
  if (node.type.name === "format" && steps.length === 0)
    return {
      step: call("celValue", call("celNamedFormat", constant(name.slice("format.".length)))),
      cost,
      isSafe: true,
    };
  return { step: { kind: "call", callee: planCallee(node), args: steps }, cost };
}
