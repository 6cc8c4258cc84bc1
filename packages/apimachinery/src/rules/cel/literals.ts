// What the server demands of values that are written out in an expression.
import { show } from "@kubekinds/runtime/internal";
import type { CelNode } from "./syntax.js";
import { CelFault } from "./tokens.js";
import { areAlikeTypes, CEL_UNKNOWN, type CelType, describeCelType, withoutSizes } from "./types.js";

const DURATION = /^[-+]?(?:0|(?:(?:\d+(?:\.\d*)?|\.\d+)(?:[nuµμm]?s|[mh]))+)$/;
const TIMESTAMP = /^\d{4}-\d\d-\d\dT\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:Z|[-+]\d\d:\d\d)$/;

/** The type of all the keys, or all the values, of a list or a map. */
export function commonCelType(types: CelType[], mayDiffer: boolean): CelType {
  const known = types.filter(({ sort }) => sort !== "unknown");
  const [first] = known;
  const other = known.find((type) => first && (type.sort !== first.sort || !areAlikeTypes(type, first)));
  if (first && other && !mayDiffer)
    throw new CelFault(
      `a list or map mixes ${describeCelType(first)} with ${describeCelType(other)}; use dyn() on each`,
    );
  return first && !other && known.length === types.length && !first.element ? withoutSizes(first) : CEL_UNKNOWN;
}

/** Finds the commonest fault in a pattern, without the weight of an RE2 parser. */
function lacksLookaround(pattern: string): boolean {
  return (
    pattern.includes("\\Q") ||
    !/\(\?<?[=!]/.test(pattern.replace(/\\./gs, "_").replace(/\[\^?.(?:\[:\^?[a-z]+:\]|[^\]])*\]?/gs, "_"))
  );
}

/** `isPattern` tells whether a regular expression is well-formed. */
export function verifyCelConstants(
  name: string,
  operands: CelNode[],
  isPattern: (text: string) => boolean = lacksLookaround,
): void {
  const takesPattern = /^\.(?:matches|find|findAll)$/.test(name);
  const operand = operands[takesPattern ? 1 : 0];
  if (operand?.kind !== "literal" || operand.sort !== "string") return;
  const { text } = operand;
  if (name === "duration" && !DURATION.test(text))
    throw new CelFault(`${show(text)} is no duration; write one such as "1h30m", whose largest unit is h`);
  if (name === "timestamp" && !TIMESTAMP.test(text))
    throw new CelFault(`${show(text)} is no timestamp; write one such as "2030-01-31T12:00:00Z"`);
  if (takesPattern && !isPattern(text))
    throw new CelFault(`${show(text)} is no RE2 pattern, which has no lookarounds or backreferences`);
}
