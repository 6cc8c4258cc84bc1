// The calls that declare variables, such as `list.all(item, item > 0)`.
import { CelError } from "../cel-error.js";
import type { SyntaxNode } from "../syntax/tree.js";
import { type CheckContext, type CheckedNode, requireRelease } from "./checked-tree.js";
import { resolveCall } from "./overloads.js";
import { BOOL, type CelType, contentOf, DYN, describeType, isDynamic, named } from "./types.js";

const PREDICATE = /^\.(?:all|exists|exists_one|existsOne)$/;
const OTHER_MACRO = /^\.(?:map|filter|sortBy|optMap|optFlatMap|transform(?:List|Map|MapEntry))$/;
const TWO_VARIABLES_SINCE = 33;
const SORT_BY_SINCE = 35;

export function isMacro(name: string): boolean {
  return PREDICATE.test(name) || OTHER_MACRO.test(name);
}

function expect(name: string, type: CelType, allowed: RegExp): void {
  if (!isDynamic(type) && !allowed.test(type.name))
    throw new CelError(`${name.slice(1)}() cannot use ${describeType(type)} here`);
}

function variableTypes(name: string, { type }: CheckedNode, count: number): CelType[] {
  if (name === ".bind") return [type];
  expect(name, type, name.startsWith(".opt") ? /^(?:optional|null_type)$/ : /^(?:list|map)$/);
  if (type.name === "list" && count === 2) return [named("int"), contentOf(type)];
  return [type.params[0] ?? contentOf(type), contentOf(type)];
}

function resultType(name: string, [first = DYN]: CelType[], last: CheckedNode, context: CheckContext): CelType {
  const { type } = last;
  if (PREDICATE.test(name)) return BOOL;
  switch (name) {
    case ".bind":
      return type;
    case ".optMap":
      return named("optional", type);
    case ".optFlatMap":
      expect(name, type, /^(?:optional|null_type)$/);
      return type;
    case ".transformMap":
      return named("map", first, type);
    case ".transformMapEntry":
      expect(name, type, /^map$/);
      return named("map", type.params[0] ?? DYN, contentOf(type));
    case ".sortBy":
      requireRelease("sortBy()", SORT_BY_SINCE, context);
      resolveCall(".sort", [{ ...last, type: named("list", type) }], context);
      return named("list", first);
    default:
      return named("list", name === ".filter" ? first : type);
  }
}

/** `args` are the variables, then perhaps a filter, then an expression. */
export function checkMacro(name: string, [targetNode, ...args]: SyntaxNode[], context: CheckContext): CheckedNode {
  // Kubernetes has existsOne only with two variables.
  const takesTwo = name.startsWith(".transform") || (name === ".existsOne" && !context.isLenient);
  const count = takesTwo || (PREDICATE.test(name) && args.length === 3) ? 2 : 1;
  const variables = args.slice(0, count).map((node) => (node.kind === "name" ? node.name : ""));
  const bodyCount = args.length - count;
  const mostBodies = /^\.(?:map|transform)/.test(name) ? 2 : 1;
  if (bodyCount < 1 || bodyCount > mostBodies || variables.includes("") || variables[0] === variables[1])
    throw new CelError(`${name.slice(1)}() needs ${count === 2 ? "two names" : "a name"} and an expression`);
  if (count === 2) requireRelease(`${name.slice(1)}() with two variables`, TWO_VARIABLES_SINCE, context);

  const target = context.check(targetNode as SyntaxNode, context);
  const types = variableTypes(name, target, count);
  const inner: CheckContext = { ...context, scope: (other) => types[variables.indexOf(other)] ?? context.scope(other) };
  const bodies = args.slice(count).map((node) => context.check(node, inner));
  if (PREDICATE.test(name) || name === ".filter" || bodyCount === 2)
    expect(name, (bodies[0] as CheckedNode).type, /^bool$/);
  const type = resultType(name, types, bodies.at(-1) as CheckedNode, context);
  return { kind: "macro", name, operands: [target, ...bodies], variables, type };
}
