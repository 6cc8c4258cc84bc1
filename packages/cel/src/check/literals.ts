// What the API server demands of values that are written out in an expression: cel-go's AST validators.
import { ownValue, parseGoDuration, RFC_3339, show } from "@kubekinds/runtime/internal";
import { CelError } from "../cel-error.js";
import type { CheckContext, CheckedNode } from "./checked-tree.js";
import { type CelType, DYN, describeType, isDynamic, UNKNOWN, unify } from "./types.js";

/** By verb, the types that a clause of `format` takes. */
const CLAUSE_TYPES: Record<string, RegExp> = {
  b: /^(?:u?int|bool)$/,
  d: /^u?int$/,
  e: /^(?:double|string)$/,
  f: /^(?:double|string)$/,
  o: /^u?int$/,
  s: /^(?:u?int|double|bool|string|bytes|list|map|timestamp|duration|(?:null_)?type)$/,
  x: /^(?:u?int|string|bytes)$/,
};

function isEquivalent(left: CelType, right: CelType): boolean {
  if (left.name === "unknown" || right.name === "unknown") return true;
  return (
    left.name === right.name && left.params.every((param, index) => isEquivalent(param, right.params[index] ?? param))
  );
}

/**
 * The type of all the items of a list, or of all the keys or values of a map (ValidateHomogeneousAggregateLiterals).
 */
export function commonType(nodes: CheckedNode[], { isLenient, isInFormat }: CheckContext): CelType {
  return nodes.reduce((common, { type }) => {
    const both = unify(common, type);
    if (isLenient || isInFormat || (both && isEquivalent(common, type))) return both ?? DYN;
    throw new CelError(`a list or map mixes ${describeType(common)} with ${describeType(type)}; use dyn() on each`);
  }, UNKNOWN);
}

/** Finds the commonest fault in a pattern, without the weight of an RE2 parser. */
function lacksLookaround(pattern: string): boolean {
  return (
    pattern.includes("\\Q") ||
    !/\(\?<?[=!]/.test(pattern.replace(/\\./gs, "_").replace(/\[\^?.(?:\[:\^?[a-z]+:\]|[^\]])*\]?/gs, "_"))
  );
}

function suitsFormat(template: string, values: CheckedNode[]): boolean {
  const clauses = [...template.matchAll(/%%|%(?:\.\d+)?(.?)/gs)].flatMap(([, verb]) => verb?.replace("X", "x") ?? []);
  return (
    clauses.length === values.length &&
    values.every(
      ({ type }, index) => isDynamic(type) || ownValue(CLAUSE_TYPES, clauses[index] as string)?.test(type.name),
    )
  );
}

export function verifyConstants(
  { name, operands: [first, second] }: CheckedNode,
  { isPattern = lacksLookaround }: CheckContext,
): void {
  const takesPattern = /^\.?(?:matches|find|findAll)$/.test(name);
  const text = (takesPattern ? second : first)?.value;
  if (typeof text !== "string") return;
  const refuse = (advice: string): never => {
    throw new CelError(`${show(text)} ${advice}`);
  };
  if (name === "duration" && parseGoDuration(text) === undefined)
    refuse('is no duration; write one such as "1h30m", whose largest unit is h');
  if (name === "timestamp" && !RFC_3339.test(text)) refuse('is no timestamp; write one such as "2030-01-31T12:00:00Z"');
  if (takesPattern && !isPattern(text)) refuse("is no RE2 pattern, which has no lookarounds or backreferences");
  if (name === ".format" && second?.kind === "list" && !suitsFormat(text, second.operands))
    refuse("needs one clause for each value, of the value's type");
}
