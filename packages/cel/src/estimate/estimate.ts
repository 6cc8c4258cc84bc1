// The most that a CRD's rule can cost, as the API server estimates it when the CRD is created: Cost in cel-go's
// checker.
import type { CheckedNode } from "../check/checked-tree.js";
import { type CelType, contentOf } from "../check/types.js";
import { isReservedWord } from "../syntax/tokens.js";
import { callCost, LIST_COST, MAP_COST, UNBOUNDED } from "./call-costs.js";
import { maxElements } from "./schema-sizes.js";

interface Estimate {
  cost: number;
  /** Undefined where nothing bounds it. */
  size?: number | undefined;
  /** The size of each item or value, where the expression itself shows it. */
  itemSize?: number | undefined;
  /** Where in the schema the value lies. Undefined for a computed value, and null once its path has left the schema. */
  place?: CelType | null | undefined;
}

interface Context {
  self: CelType;
  release: number;
  locals: ReadonlyMap<string, Estimate>;
}

const ITEM_SIZES_SINCE = 33;
/** By macro, what its expansion costs once, and what it adds to the body on each turn. */
const MACRO_COSTS: Record<string, [once: number, eachTurn: number]> = {
  ".all": [1, 3],
  ".exists": [1, 4],
  ".exists_one": [2, 2],
  ".existsOne": [2, 2],
  ".filter": [11, 13],
  ".transformMap": [31, 3],
  ".transformMapEntry": [31, 2],
};

function sum(parts: Estimate[]): number {
  return parts.reduce((total, { cost }) => total + cost, 0);
}

function sizeOf({ size = UNBOUNDED }: Estimate): number {
  return Math.min(size, UNBOUNDED);
}

function largest(sizes: number[]): number {
  return sizes.reduce((most, size) => Math.max(most, size), 0);
}

/** The server takes the first step of any path to be `self`, even if the path starts from a computed value. */
function stepFrom(
  { place }: Estimate,
  { self }: Context,
  next: (from: CelType) => CelType | undefined,
): CelType | null {
  return place === undefined ? self : ((place && next(place)) ?? null);
}

function itemPlace(container: Estimate, context: Context): CelType | null {
  return stepFrom(container, context, (from) => from.params.at(-1));
}

function defaultSize(type: CelType, place?: CelType | null): number | undefined {
  if (place) return maxElements(place);
  const { name } = type.name === "optional" ? contentOf(type) : type;
  return /^(?:bool|u?int|double|duration|timestamp)$/.test(name) ? 1 : undefined;
}

function estimateCall(node: CheckedNode, parts: Estimate[], context: Context): Estimate {
  const [first = { cost: 0 }, second = first, third = first] = parts;
  const largerItems = (left: Estimate, right: Estimate): number | undefined =>
    left.itemSize === undefined || right.itemSize === undefined ? undefined : Math.max(left.itemSize, right.itemSize);
  if (node.name === "?") return first;
  if (node.name === "dyn") return { cost: first.cost + 1, size: first.size, itemSize: first.itemSize };
  if (node.name === "?:") {
    const size = Math.max(sizeOf(second), sizeOf(third));
    return { cost: first.cost + Math.max(second.cost, third.cost), size, itemSize: largerItems(second, third) };
  }
  if (node.name === "[]" && node.operands[0]?.type.name !== "optional")
    return { cost: sum(parts) + 1, size: first.itemSize, place: itemPlace(first, context) };
  const items = first.place && itemPlace(first, context);
  const costs = (node.overloads ?? []).map((overload) =>
    callCost(node, overload, parts.map(sizeOf), items ? maxElements(items) : UNBOUNDED),
  );
  const sizes = costs.flatMap(([, size]) => size ?? []);
  return {
    cost: sum(parts) + largest(costs.map(([cost]) => cost)),
    size: sizes.length > 0 ? largest(sizes) : undefined,
    itemSize: node.name === "+" ? largerItems(first, second) : undefined,
  };
}

function estimateMacro({ name, operands, variables = [] }: CheckedNode, context: Context): Estimate {
  const [targetNode, ...bodyNodes] = operands as [CheckedNode, ...CheckedNode[]];
  const target = estimate(targetNode, context);
  const isOptional = name.startsWith(".opt");
  const item: Estimate = isOptional
    ? { cost: 1 }
    : { cost: 1, size: target.itemSize, place: itemPlace(target, context) };
  const keyPlace = stepFrom(target, context, (from) => (from.name === "map" ? from.params[0] : undefined));
  const hasKeys = !isOptional && (variables.length === 2 || targetNode.type.name !== "list");
  const declared = hasKeys ? [{ cost: 1, place: keyPlace }, item] : [item];
  const locals = new Map([
    ...context.locals,
    ...variables.map((variable, index) => [variable, declared[index]] as [string, Estimate]),
  ]);
  const bodies = bodyNodes.map((body) => estimate(body, { ...context, locals }));
  // The expansion reads the optional twice.
  if (isOptional) return { cost: 2 * target.cost + (name === ".optMap" ? 13 : 12) + sum(bodies) };

  const size = sizeOf(target);
  const [once, eachTurn] = MACRO_COSTS[name] ?? [11, 12];
  const cost = target.cost + once + size * (eachTurn + sum(bodies)) + (name === ".sortBy" ? 2 * size * size : 0);
  if (once < LIST_COST) return { cost };
  if (name !== ".filter")
    return { cost, size, itemSize: once < MAP_COST ? sizeOf(bodies.at(-1) as Estimate) : undefined };
  const kept = declared[0] as Estimate;
  return {
    cost,
    size,
    itemSize: defaultSize(targetNode.type.params[0] ?? targetNode.type, kept.place) ?? sizeOf(kept),
  };
}

function estimateOwn(node: CheckedNode, context: Context): Estimate {
  const { kind, name, operands, value } = node;
  if (kind === "macro") return estimateMacro(node, context);
  const parts = operands.map((operand) => estimate(operand, context));
  const cost = sum(parts);
  switch (kind) {
    case "literal":
      return { cost, size: typeof value === "string" || Array.isArray(value) ? [...value].length : 1 };
    case "name":
    case "type": {
      const local = context.locals.get(name);
      return local
        ? { ...local, size: defaultSize(node.type, local.place) ?? local.size }
        : { cost: 1, place: context.self };
    }
    case ".": {
      // The server files a reserved word under its escaped spelling only.
      const place = stepFrom(parts[0] as Estimate, context, (from) =>
        isReservedWord(name) ? undefined : from.field?.(name),
      );
      return { cost: cost + (/^(?:object|map)$/.test(operands[0]?.type.name ?? "") ? 1 : 0), place };
    }
    case ".?":
      return { cost: cost + 1 };
    case "call":
      return estimateCall(node, parts, context);
    case "list":
      return { cost: cost + LIST_COST, size: parts.length, itemSize: largest(parts.map(sizeOf)) };
    case "map": {
      const values = parts.filter((_, index) => index % 2);
      return { cost: cost + MAP_COST, size: values.length, itemSize: largest(values.map(sizeOf)) };
    }
    default:
      return { cost };
  }
}

function estimate(node: CheckedNode, context: Context): Estimate {
  const own = estimateOwn(node, context);
  if (context.release < ITEM_SIZES_SINCE) own.itemSize = undefined;
  return { ...own, cost: Math.min(own.cost, UNBOUNDED), size: own.size ?? defaultSize(node.type, own.place) };
}

/**
 * `self` is the type of the schema that the rule stands in. Releases before 1.34 know fewer sizes, and may find more.
 */
export function estimateCost(rule: CheckedNode, self: CelType, release: number): number {
  return estimate(rule, { self, release, locals: new Map() }).cost;
}
