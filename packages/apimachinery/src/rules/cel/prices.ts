// What the server expects one step of an expression to cost at worst, and how large its result to be. Where releases
// differ or a size is not known here, these are lower than its figures, so that no affordable rule is refused.
import type { CelType } from "./types.js";

interface Price {
  cost: number;
  size?: number;
}

/** For a size that the server cannot bound. */
export const CEL_BOUNDLESS = 1e19;

/** By macro, what each turn of its loop costs besides the body. */
export const CEL_TURN_COSTS: Readonly<Record<string, number>> = { all: 3, exists: 4, map: 12, filter: 13 };

function scan(size: number): number {
  return Math.ceil(size / 10);
}

export function celPrice(name: string, operands: CelType[]): Price {
  const [first = 0, second = 0, third = 0] = operands.map(({ size }) => size ?? 0);
  const [subject, object] = operands;
  const isText = operands.some(({ sort }) => sort === "string" || sort === "bytes");
  switch (name) {
    case "&&":
    case "||":
    case "?":
      return { cost: 0 };
    case "?:":
      return { cost: 0, size: Math.max(second, third) };
    case "==":
    case "!=":
      return { cost: scan(Math.min(first, second)) };
    case "<":
    case "<=":
    case ">":
    case ">=":
      return { cost: isText ? scan(Math.min(first, second)) : +operands.every(({ sort }) => sort !== "unknown") };
    case "+":
      return { cost: isText ? scan(first + second) : +(subject?.sort !== "unknown"), size: first + second };
    case "in":
      return { cost: object?.sort === "map" ? 1 : second };
    case ".startsWith":
    case ".endsWith":
      return { cost: scan(second) };
    case ".contains":
      return { cost: scan(first) * scan(second) };
    case ".matches":
    case ".find":
    case ".findAll":
      return { cost: scan(first + 1) * Math.ceil(second / 4), size: name === ".matches" ? 0 : first };
    case ".lowerAscii":
    case ".upperAscii":
    case ".substring":
    case ".trim":
      return { cost: scan(first), size: first };
    case ".split":
      return { cost: scan(2 * first), size: operands.length > 2 ? 0 : first };
    case ".replace":
      return { cost: scan(2 * first) };
    case ".join": {
      const size = first * (subject?.element?.size ?? 0);
      return { cost: scan(size), size };
    }
    case ".isSorted":
    case ".sum":
    case ".min":
    case ".max":
    case ".indexOf":
    case ".lastIndexOf":
      if (subject?.sort !== "list") return { cost: scan(first) };
      return { cost: first * (1 + (subject.element?.sort === "string" ? scan(subject.element.size ?? 0) : 0)) };
    case "sets.contains":
    case "sets.equivalent":
    case "sets.intersects":
      return { cost: first * second * (name === "sets.equivalent" ? 2 : 1) };
    case "url":
    case "quantity":
    case "isQuantity":
    case "ip":
    case "isIP":
    case "cidr":
    case "isCIDR":
      return { cost: scan(first) };
    case ".validate":
      return { cost: scan(second) * 32 };
    case ".value":
    case ".orValue":
      return { cost: 1, size: /^(?:string|list|map)$/.test(subject?.element?.sort ?? "") ? CEL_BOUNDLESS : 0 };
    case "string":
      return /^(?:bool|u?int|double)$/.test(subject?.sort ?? "") ? { cost: 1, size: CEL_BOUNDLESS } : { cost: 0 };
    default:
      return { cost: +/^(?:[-!*/%]|\[\]|\.?size|type|int)$/.test(name) };
  }
}
