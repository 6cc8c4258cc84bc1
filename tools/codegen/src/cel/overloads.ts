// Chooses the function for a call from the types of its operands.
import type { Compiled, Scope } from "./compiled.js";
import { SIGNATURES } from "./library.js";
import { RuleError } from "./parse.js";
import { type CelType, DYN, describe, isDynamic, join, named, paramOf, runtimeName, useWhole } from "./types.js";

export interface Overload {
  params: CelType[];
  result: CelType;
  implementation: string;
}

/** These look no deeper than the surface of their operand. */
const SHALLOW: Set<string> = new Set([
  "size",
  ".size",
  ".hasValue",
  ".value",
  ".first",
  ".last",
  "optional.of",
  "type",
]);

function parseType(text: string): CelType {
  const [, name = "", inner] = /^(\w+)(?:<(.*)>)?$/.exec(text) ?? [];
  // Only a map has two parameters, and its key has none.
  const params = name === "map" ? inner?.split(/,(.*)/, 2) : inner && [inner];
  return named(name, ...(params || []).map(parseType));
}

function readSignatures(): Map<string, Overload[]> {
  const table = new Map<string, Overload[]>();
  for (const line of SIGNATURES.trim().split(/\n\s*/)) {
    const [signature = "", variants = "N"] = line.split(" for ");
    for (const variant of variants.split(" ")) {
      const parts = /^(?:\((.+?)\))?([^(]+)\((.*)\) (\S+) (\w+)$/.exec(signature.replace(/\bN\b/g, variant)) ?? [];
      const [, receiver, name = "", list = "", result = "", implementation = ""] = parts;
      const written = [receiver ?? "", ...list.split(", ")].filter(Boolean);
      const params = written.map((param) => parseType(param.replace("?", "")));
      const forms = list.endsWith("?") ? [params.slice(0, -1), params] : [params];
      const overloads = forms.map((form) => ({ params: form, result: parseType(result), implementation }));
      table.set(name, [...(table.get(name) ?? []), ...overloads]);
    }
  }
  return table;
}

let table: Map<string, Overload[]> | undefined;

/** By name. A method's name starts with a dot. */
export function overloadTable(): Map<string, Overload[]> {
  table ??= readSignatures();
  return table;
}

function isVariable(type: CelType): boolean {
  return /^[A-Z]$/.test(type.name);
}

function fits(param: CelType, actual: CelType, bound: Map<string, CelType>): boolean {
  if (isVariable(param)) {
    bound.set(param.name, join(bound.get(param.name) ?? actual, actual));
    return true;
  }
  if (!isDynamic(actual) && param.name !== actual.name) return false;
  return param.params.every((inner, index) => fits(inner, paramOf(actual, index), bound));
}

function substitute(type: CelType, bound: Map<string, CelType>): CelType {
  if (isVariable(type)) return bound.get(type.name) ?? DYN;
  return named(type.name, ...type.params.map((param) => substitute(param, bound)));
}

export function compileOverloaded(name: string, operands: Compiled[], scope: Scope): Compiled {
  const shown = name.replace(/^\./, "");
  const overloads = overloadTable().get(name);
  if (!overloads) throw new RuleError(`there is no ${name === shown ? "function" : "method"} ${shown}`);
  const types = operands.map((operand) => operand.type);
  const matches = overloads.flatMap((overload) => {
    const bound = new Map<string, CelType>();
    const { params } = overload;
    return params.length === types.length && params.every((param, index) => fits(param, types[index] ?? DYN, bound))
      ? [{ ...overload, result: substitute(overload.result, bound) }]
      : [];
  });
  const [first] = matches;
  if (!first) throw new RuleError(`${shown} does not apply to (${types.map(describe).join(", ")})`);
  if (!SHALLOW.has(name)) types.forEach(useWhole);

  const isSettled = types.every(
    (type, index) => isVariable(first.params[index] ?? DYN) || !(isDynamic(type) || type.unsure),
  );
  const choices = (): string[] =>
    matches.map(({ params, implementation }) => {
      const names = params.map((param) => (isVariable(param) ? "" : runtimeName(param)));
      return `[${JSON.stringify(names)}, ${scope.use(implementation)}]`;
    });
  const callee = isSettled
    ? scope.use(first.implementation)
    : scope.hoist(`/*#__PURE__*/ ${scope.use("celOverloads")}(${JSON.stringify(shown)}, [${choices().join(", ")}])`);
  return {
    code: `${callee}(${operands.map((operand) => operand.code).join(", ")})`,
    type: isSettled ? first.result : matches.map((match) => match.result).reduce(join),
    cost: operands.reduce((total, operand) => total + operand.cost, 1),
  };
}
