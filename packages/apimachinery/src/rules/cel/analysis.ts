// Works out the type and the cost of each part of an expression. It errs on the side of letting one pass.
import { ownValue, show } from "@kubekinds/runtime/internal";
import { celCallType, celSignatures, needRelease } from "./functions.js";
import { commonCelType, verifyCelConstants } from "./literals.js";
import { celOperatorType } from "./operators.js";
import { CEL_BOUNDLESS, CEL_TURN_COSTS, celPrice } from "./prices.js";
import type { CelNode } from "./syntax.js";
import { CelFault } from "./tokens.js";
import {
  CEL_UNKNOWN,
  type CelScope,
  type CelType,
  celElement,
  describeCelType,
  isFirmType,
  withoutSizes,
} from "./types.js";

export interface CelEnvironment {
  scope: CelScope;
  /** What is there in every release, though not in other places: `bind`, `semver`, and `mixing` types in a literal. */
  extras?: readonly ("bind" | "semver" | "mixing")[];
  isPattern?: (text: string) => boolean;
}

export interface CelOutcome {
  type: CelType;
  /** No more than the server's estimate. */
  cost: number;
}

interface Context extends CelEnvironment {
  release: number;
  depth: number;
}

/** Twice what the server takes, since it counts differently. */
const MAX_DEPTH = 500;
/** Types are values too. */
const TYPE_NAME = /^(?:bool|u?int|double|string|bytes|list|map|type|dyn|(?:null|optional)_type)$/;
const TYPE_PACKAGE = /^(?:google|protobuf|net|kubernetes|authorization|apiserver)$/;
const PREDICATE_LOOP = /^(?:all|exists|exists_one|existsOne)$/;
const OTHER_LOOP = /^(?:map|filter|sortBy|optMap|optFlatMap|transform(?:List|Map|MapEntry))$/;
const [PAIRS_SINCE, SORTING_SINCE] = [33, 35];

function costOf(parts: CelOutcome[]): number {
  return parts.reduce((sum, { cost }) => sum + cost, 0);
}

function fieldOf(type: CelType, name: string, isOptional: boolean): CelType {
  if (type.sort === "optional") return fieldOf(celElement(type), name, true);
  if (isOptional) return { sort: "optional", element: withoutSizes(fieldOf(type, name, false)) };
  if (name.startsWith("`")) return CEL_UNKNOWN;
  const field = !isFirmType(type) || type.sort === "map" ? celElement(type) : type.field?.(name);
  if (!field) throw new CelFault(`the ${type.sort} before it has no field ${show(name)}`);
  if (type.sort !== "map") return field;
  // The server loses track of a map's value after a dot, though not after brackets.
  return field.size ? { ...withoutSizes(field), size: CEL_BOUNDLESS } : withoutSizes(field);
}

/** The start of a type's name, such as `google.protobuf.Duration` or `net.IP`. */
function typePackage(name: string): CelType | undefined {
  if (!TYPE_PACKAGE.test(name)) return undefined;
  return { sort: "package", field: (part) => (/^[A-Z]/.test(part) ? CEL_UNKNOWN : typePackage(part)) };
}

function variable(name: string, { scope }: Context): CelType {
  const type = scope(name) ?? (TYPE_NAME.test(name) ? { sort: "type" } : typePackage(name));
  if (!type) throw new CelFault(`there is no variable ${show(name)}`);
  return type;
}

function withVariables(context: Context, nodes: CelNode[], types: CelType[]): Context {
  const names = nodes.map((node) => node.kind === "name" && node.name);
  if (names.includes(false)) throw new CelFault("a macro needs a plain name first, as in all(x, x > 0)");
  return { ...context, scope: (name) => types[names.indexOf(name)] ?? context.scope(name) };
}

function loop(name: string, [rangeNode, ...operands]: CelNode[], context: Context): CelOutcome {
  const isPredicate = PREDICATE_LOOP.test(name);
  const hasPair = name.startsWith("transform") || (isPredicate && operands.length === 3);
  const count = hasPair ? 2 : 1;
  const bodyCount = operands.length - count;
  if (bodyCount < 1 || bodyCount > (/^(?:map|transform)/.test(name) ? 2 : 1))
    throw new CelFault(`${name}() needs ${hasPair ? "two names" : "a name"} and an expression`);
  if (hasPair) needRelease(`${name}() with two variables`, PAIRS_SINCE, context.release);
  if (name === "sortBy") needRelease("sortBy()", SORTING_SINCE, context.release);

  const { type: range, cost } = analyse(rangeNode as CelNode, context);
  const isOptional = name.startsWith("opt");
  if (isFirmType(range) && !(isOptional ? /^(?:optional|null)$/ : /^(?:list|map)$/).test(range.sort))
    throw new CelFault(`${name}() does not apply to ${describeCelType(range)}`);
  const key = range.sort === "list" ? { sort: "int" } : CEL_UNKNOWN;
  const element = isOptional ? (range.element ?? CEL_UNKNOWN) : celElement(range);
  const variables = hasPair ? [key, element] : [range.sort === "map" ? key : element];
  const inner = withVariables(context, operands.slice(0, count), variables);
  const bodies = operands.slice(count).map((node) => analyse(node, inner));
  const [{ type: condition }, { type: last }] = [bodies[0], bodies.at(-1)] as [CelOutcome, CelOutcome];
  if ((isPredicate || name === "filter" || bodyCount > 1) && isFirmType(condition) && condition.sort !== "bool")
    throw new CelFault(`${name}() needs a bool for each entry, not ${describeCelType(condition)}`);

  const size = range.size ?? 0;
  const total = cost + 1 + size * (costOf(bodies) + (ownValue(CEL_TURN_COSTS, name) ?? 2));
  if (isPredicate) return { type: { sort: "bool" }, cost: total };
  if (name === "optMap") return { type: { sort: "optional", element: withoutSizes(last) }, cost: total };
  if (name !== "map" && name !== "filter") return { type: CEL_UNKNOWN, cost: total };
  const item = name === "map" ? last : (variables[0] as CelType);
  return { type: { sort: "list", element: withoutSizes(item), size }, cost: total };
}

function presence([operand, excess]: CelNode[], context: Context): CelOutcome {
  if (operand?.kind !== "select" || operand.isOptional || excess)
    throw new CelFault("has() needs a field, as in has(a.b); for a key, write 'b' in a");
  return { type: { sort: "bool" }, cost: Math.max(analyse(operand, context).cost - 1, 0) };
}

function binding([name, value, body, excess]: CelNode[], context: Context): CelOutcome {
  if (!name || !value || !body || excess) throw new CelFault("cel.bind() needs a name, a value and an expression");
  return analyse(body, withVariables(context, [name], [analyse(value, context).type]));
}

function priced(name: string, parts: CelOutcome[], result: CelType): CelOutcome {
  const { cost, size = 0 } = celPrice(
    name,
    parts.map(({ type }) => type),
  );
  const skipped = name === "?:" ? Math.min(...parts.slice(1).map((branch) => branch.cost)) : 0;
  return { type: name === "[]" ? result : { ...withoutSizes(result), size }, cost: cost + costOf(parts) - skipped };
}

function call(name: string, operands: CelNode[], context: Context): CelOutcome {
  const [receiver] = operands;
  if (name[0] === ".") {
    const qualified = receiver?.kind === "name" ? receiver.name + name : "";
    if (qualified === "cel.bind" && context.extras?.includes("bind")) return binding(operands.slice(1), context);
    if (celSignatures(qualified)) return call(qualified, operands.slice(1), context);
    const method = name.slice(1);
    if (PREDICATE_LOOP.test(method) || OTHER_LOOP.test(method)) return loop(method, operands, context);
  }
  if (name === "has") return presence(operands, context);
  // The values for a format string are the one list that may always mix types.
  const inner: Context = name === ".format" ? { ...context, extras: [...(context.extras ?? []), "mixing"] } : context;
  const parts = operands.map((operand) => analyse(operand, inner));
  const release = /semver/i.test(name) && context.extras?.includes("semver") ? Infinity : context.release;
  const result = celCallType(
    name,
    parts.map(({ type }) => type),
    release,
  );
  verifyCelConstants(name, operands, context.isPattern);
  return priced(name, parts, result);
}

function collection(sort: string, keys: CelOutcome[], values: CelOutcome[], { extras }: Context): CelOutcome {
  const [, element = CEL_UNKNOWN] = [keys, values].map((parts) =>
    commonCelType(
      parts.map(({ type }) => type),
      !!extras?.includes("mixing"),
    ),
  );
  return { type: { sort, element, size: values.length }, cost: 10 + costOf(keys) + costOf(values) };
}

function analyse(node: CelNode, outer: Context): CelOutcome {
  if (outer.depth > MAX_DEPTH) throw new CelFault("it chains too many operations");
  const context = { ...outer, depth: outer.depth + 1 };
  const each = (nodes: CelNode[]): CelOutcome[] => nodes.map((part) => analyse(part, context));
  switch (node.kind) {
    case "literal":
      return { type: { sort: node.sort, size: node.sort === "string" ? [...node.text].length : 0 }, cost: 0 };
    case "name":
      return { type: variable(node.name, context), cost: 1 };
    case "select": {
      const { type, cost } = analyse(node.operand, context);
      return { type: fieldOf(type, node.field, node.isOptional), cost: cost + +/^(?:object|map)$/.test(type.sort) };
    }
    case "call":
      return call(node.name, node.operands, context);
    case "operator": {
      const parts = each(node.operands);
      const types = parts.map(({ type }) => type);
      return priced(node.name, parts, celOperatorType(node.name, types));
    }
    case "object": {
      const type = node.type.kind === "name" ? { sort: node.type.name, field: () => CEL_UNKNOWN } : CEL_UNKNOWN;
      return { type, cost: costOf(each([node.type, ...node.values])) };
    }
    default:
      return collection(node.kind, each(node.keys), each(node.values), context);
  }
}

export function analyseCel(node: CelNode, environment: CelEnvironment, release: number): CelOutcome {
  return analyse(node, { ...environment, release, depth: 0 });
}
