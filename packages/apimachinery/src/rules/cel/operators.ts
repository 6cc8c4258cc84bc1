import { CelFault } from "./tokens.js";
import {
  areAlikeTypes,
  CEL_UNKNOWN,
  type CelType,
  celElement,
  describeCelType,
  isFirmType,
  withoutSizes,
} from "./types.js";

const BOOL: CelType = { sort: "bool" };
const NUMBER = /^(?:u?int|double)$/;
const ORDERED = /^(?:bool|u?int|double|string|bytes|timestamp|duration)$/;
const ARITHMETIC: Record<string, RegExp> = {
  "+": /^(?:u?int|double|string|bytes|list|duration|timestamp)$/,
  "-": /^(?:u?int|double|duration|timestamp)$/,
  "*": NUMBER,
  "/": NUMBER,
  "%": /^u?int$/,
};

function mayBe(type: CelType, sorts: RegExp): boolean {
  return !isFirmType(type) || sorts.test(type.sort);
}

/** The type of a value that may be either. */
function either(left: CelType, right: CelType): CelType | false {
  if (!areAlikeTypes(left, right)) return false;
  if (left.sort === "dyn" || right.sort === "dyn") return { sort: "dyn" };
  return left.sort === right.sort && !left.field ? { sort: left.sort } : CEL_UNKNOWN;
}

function arithmetic(sign: string, left: CelType, right: CelType): CelType | false {
  if (![left, right].every((type) => mayBe(type, ARITHMETIC[sign] as RegExp))) return false;
  const sorts = `${left.sort} ${sign} ${right.sort}`;
  if (/^(?:timestamp . duration|duration \+ timestamp)$/.test(sorts)) return { sort: "timestamp" };
  if (sorts === "timestamp - timestamp") return { sort: "duration" };
  if (sorts === "timestamp + timestamp" || !areAlikeTypes(left, right)) return false;
  if (sorts === `dyn ${sign} dyn`) return left;
  const { sort } = isFirmType(left) ? left : right;
  return left.sort === right.sort || !/^(?:dyn|timestamp|duration)$/.test(sort) ? { sort } : CEL_UNKNOWN;
}

function ordering(left: CelType, right: CelType): CelType | false {
  const areNumbers = NUMBER.test(left.sort) && NUMBER.test(right.sort);
  const isOrdered = (type: CelType): boolean => type.sort === "null" || mayBe(type, ORDERED);
  return (areNumbers || areAlikeTypes(left, right)) && isOrdered(left) && isOrdered(right) && BOOL;
}

function lookUp(container: CelType, key: CelType, isOptional: boolean): CelType | false {
  if (container.sort === "null" || (isOptional && !isFirmType(container))) return CEL_UNKNOWN;
  if (container.sort === "optional") return lookUp(celElement(container), key, true);
  if (!mayBe(container, /^(?:list|map)$/) || (container.sort === "list" && !mayBe(key, /^int$/))) return false;
  if (isOptional) return { sort: "optional", element: withoutSizes(celElement(container)) };
  return celElement(container);
}

function resultOf(sign: string, operands: CelType[]): CelType | false {
  const [first = CEL_UNKNOWN, second = CEL_UNKNOWN, third = CEL_UNKNOWN] = operands;
  switch (sign) {
    case "!":
    case "&&":
    case "||":
      return operands.every((type) => mayBe(type, /^bool$/)) && BOOL;
    case "?:":
      return mayBe(first, /^bool$/) && either(second, third);
    case "?":
      return mayBe(first, /^(?:optional|null)$/) && CEL_UNKNOWN;
    case "[]":
    case "[?]":
      return lookUp(first, second, sign === "[?]");
    case "==":
    case "!=":
      return areAlikeTypes(first, second) && BOOL;
    case "in":
      return (second.sort === "list" ? areAlikeTypes(first, celElement(second)) : mayBe(second, /^map$/)) && BOOL;
  }
  if (operands.length === 1) return mayBe(first, /^(?:int|double)$/) && first;
  return sign in ARITHMETIC ? arithmetic(sign, first, second) : ordering(first, second);
}

export function celOperatorType(sign: string, operands: CelType[]): CelType {
  const result = resultOf(sign, operands);
  if (result) return result;
  throw new CelFault(`"${sign}" does not apply to (${operands.slice(0, 5).map(describeCelType).join(", ")})`);
}
