import { type Compiled, call, expectType, type Scope, totalCost } from "./compiled.js";
import { type Node, optionalEntry, RuleError } from "./parse.js";
import { BOOL, type CelType, INT, join, NOTHING, named, paramOf, STRING } from "./types.js";

const LIST_COST = 10;
const MAP_COST = 30;

function constant(code: string, type: CelType): Compiled {
  return { code, type, cost: 0, safe: true, constant: true };
}

export function hoistedConstant(scope: Scope, type: CelType, name: string, argument: string): Compiled {
  return constant(scope.hoist(`/*#__PURE__*/ ${call(scope, name, argument)}`), type);
}

export function compileNumber(value: bigint | number, scope: Scope): Compiled {
  if (typeof value === "number") {
    return hoistedConstant(scope, named("double"), "celDouble", Object.is(value, -0) ? "-0" : String(value));
  }
  if (BigInt.asIntN(64, value) !== value) throw new RuleError(`${value} does not fit in an int`);
  const digits = Number.isSafeInteger(Number(value)) ? `${value}` : `${value}n`;
  return constant(value < 0n ? `(${digits})` : digits, INT);
}

export function compileValue(value: unknown, scope: Scope): Compiled {
  if (typeof value === "string") return constant(JSON.stringify(value), STRING);
  if (typeof value === "boolean") return constant(String(value), BOOL);
  if (typeof value === "number" || typeof value === "bigint") return compileNumber(value, scope);
  if (value === null) return constant("null", named("null_type"));
  if (value instanceof Uint8Array) return hoistedConstant(scope, named("bytes"), "celBytes", `[${value.join(", ")}]`);
  return hoistedConstant(scope, named("uint"), "celUint", `${BigInt((value as { value: bigint }).value)}n`);
}

/** What an optional holds, or `undefined`. */
function contentOf(optional: Compiled, scope: Scope): Compiled {
  expectType(optional, "optional");
  return { code: call(scope, "celContent", optional.code), type: paramOf(optional.type, 0), cost: optional.cost };
}

function commonType(parts: Compiled[]): CelType {
  return parts.map((part) => part.type).reduce(join, NOTHING);
}

export function compileList(nodes: Node[], scope: Scope): Compiled {
  const items = nodes.map((node) => {
    const optional = optionalEntry(node);
    return optional ? contentOf(scope.compile(optional, scope), scope) : scope.compile(node, scope);
  });
  const array = `[${items.map((item) => item.code).join(", ")}]`;
  const type = named("list", commonType(items));
  if (items.every((item) => item.constant)) return constant(scope.hoist(array), type);
  const code = nodes.some(optionalEntry) ? call(scope, "celPresent", array) : array;
  return { code, type, cost: LIST_COST + totalCost(items) + Math.floor(items.length / 50) };
}

export function compileMap(entries: [Node, Node][], scope: Scope): Compiled {
  const keys = entries.map(([key]) => scope.compile(optionalEntry(key) ?? key, scope));
  if (keys.some((key) => key.type.params.length > 0)) throw new RuleError("a map's key must be a scalar");
  const values = entries.map(([key, node]) => {
    const value = scope.compile(node, scope);
    return optionalEntry(key) ? contentOf(value, scope) : value;
  });
  const array = `[${keys.map((key, index) => `[${key.code}, ${values[index]?.code}]`).join(", ")}]`;
  const type = named("map", commonType(keys), commonType(values));
  const parts = [...keys, ...values];
  if (parts.every((part) => part.constant)) return hoistedConstant(scope, type, "celMap", array);
  return { code: call(scope, "celMap", array), type, cost: MAP_COST + totalCost(parts) + Math.floor(keys.length / 10) };
}
