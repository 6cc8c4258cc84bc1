// The most that one call can cost, and how large its result can be. From functionCost in cel-go's checker, and
// EstimateCallCost in k8s.io/apiserver/pkg/cel/library.
import type { CheckedNode } from "../check/checked-tree.js";
import type { Overload } from "../check/signatures.js";

/** The server counts in 64 bits, and this is its size for what it cannot bound. */
export const UNBOUNDED = 18_446_744_073_709_552_000;

// The API server's prices for building a list and a map.
export const LIST_COST = 10;
export const MAP_COST = 30;
export const OBJECT_COST = 40;

/** What a call to a list function of cel-go's extension costs besides its items. */
const LIST_CALL_COST = 11;

export type CallCost = [cost: number, resultSize?: number];

function scan(size: number): number {
  return Math.ceil(size / 10);
}

function literalInt(node: CheckedNode | undefined, fallback: number): number {
  return typeof node?.value === "bigint" && node.value >= 0 ? Number(node.value) : fallback;
}

/** What is read from the object may be empty. Other text is taken to have just its size, which never overestimates. */
function isRead({ kind, name }: CheckedNode): boolean {
  return kind === "name" || kind === "." || name === "[]";
}

function replacedSize(text: number, oldLeast: number, replacement: number): number {
  if (oldLeast === 0) return (text + 1) * replacement + text;
  return replacement <= oldLeast ? text : Math.ceil(text / oldLeast) * replacement;
}

/** `sizes` are those of the operands, and `itemSize` that of each item of the first. */
export function callCost(
  { name, operands }: CheckedNode,
  { params }: Overload,
  sizes: number[],
  itemSize: number,
): CallCost {
  const [first = 0, second = 0, third = 0] = sizes;
  const [target, argument] = operands.map(({ type }) => type) as [CheckedNode["type"], CheckedNode["type"]?];
  const isText = /^(?:string|bytes)$/.test(params[0]?.name ?? "");
  const parseCost = params[1]?.name === "string" ? scan(second) : 0;
  switch (name.replace(/^\.(?!ip$)/, "")) {
    case "&&":
    case "||":
      return [0];
    case "==":
    case "!=":
      if (name === "==" && target.name === argument?.name) {
        if (target.name === "url") return [second < UNBOUNDED ? scan(second) : 1];
        if (/^(?:ip|cidr|quantity|semver|format)$/.test(target.name)) return [1];
      }
      return [scan(Math.min(first, second))];
    case "<":
    case "<=":
    case ">":
    case ">=":
      return [isText ? scan(Math.min(first, second)) : 1];
    case "+":
      return isText ? [scan(first + second), first + second] : params[0]?.name === "list" ? [1, first + second] : [1];
    case "in":
      return [params[1]?.name === "list" ? second : 1];
    case "bytes":
      return params[0]?.name === "string" ? [scan(first), first * 4] : [1];
    case "string":
      return params[0]?.name === "bytes" ? [scan(first), first] : [1];
    case "strings.quote":
      return [scan(first), first * 2 + 2];
    case "startsWith":
    case "endsWith":
      return [scan(second)];
    case "contains":
      return [scan(first) * scan(second)];
    case "matches":
      // cel-go prices only the method.
      return [name === "matches" ? 1 : scan(first + 1) * Math.ceil(second / 4)];
    case "find":
    case "findAll":
      return [scan(first + 1) * Math.ceil(second / 4), first];
    case "url":
    case "lowerAscii":
    case "upperAscii":
    case "substring":
    case "trim":
      return [scan(first), first];
    case "split":
      return [scan(2 * first), literalInt(operands[2], first)];
    case "replace":
      return [scan(2 * first), replacedSize(first, operands[1] && isRead(operands[1]) ? 0 : second, third)];
    case "join": {
      const size = (target.params.length > 0 ? first * itemSize : 0) + second * Math.max(first - 1, 0);
      return [scan(size), size];
    }
    case "isSorted":
    case "sum":
    case "min":
    case "max":
    case "indexOf":
    case "lastIndexOf": {
      const [item] = target.params;
      return [item ? first * (1 + (/^(?:string|bytes)$/.test(item.name) ? scan(itemSize) : 0)) : scan(first)];
    }
    case "sets.contains":
    case "sets.intersects":
      return [first * second + 1];
    case "sets.equivalent":
      return [2 * first * second + 1];
    case "format":
    case "quantity":
    case "isQuantity":
    case "semver":
    case "isSemver":
    case "ip":
    case "isIP":
    case "cidr":
    case "isCIDR":
      return [scan(first)];
    case "ip.isCanonical":
      return [scan(2 * first)];
    case "containsIP":
      return [4 + parseCost];
    case "containsCIDR":
      return [7 + parseCost];
    case "validate":
      return [scan(second) * 32];
    case "reverse":
    case "flatten":
      return [LIST_CALL_COST + first * literalInt(operands[1], 1), first];
    case "slice":
    case "lists.range": {
      const size =
        name === ".slice"
          ? literalInt(operands[2], first) - literalInt(operands[1], 0)
          : literalInt(operands[0], UNBOUNDED);
      return [LIST_CALL_COST + size, size];
    }
    case "distinct":
    case "sort":
      return [LIST_CALL_COST + 2 * first * first, first * first];
    default:
      return [1];
  }
}
