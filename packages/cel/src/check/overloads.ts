// Finds the overloads that suit a call's operands, after resolveOverload in cel-go's checker.
import { CelError } from "../cel-error.js";
import { type CheckedNode, type Environment, hasLibrary, requireRelease } from "./checked-tree.js";
import { overloadsByName } from "./signatures.js";
import { type CelType, DYN, describeType, isDynamic, isNullable, named, UNKNOWN, unify } from "./types.js";

export function isTypeParameter({ name }: CelType): boolean {
  return name.length === 1;
}

/** The result of an overload for these operands, or undefined if it does not take them. */
function resultFor(params: CelType[], result: CelType, operands: CelType[], isLenient?: boolean): CelType | undefined {
  const bound: Record<string, CelType | undefined> = {};
  /** A dyn has stood for a list or the like, so its content need not be what the other operands suggest. */
  let isGuess = false;
  const fits = (param: CelType, actual: CelType): boolean => {
    if (isTypeParameter(param)) {
      bound[param.name] = unify(bound[param.name] ?? UNKNOWN, actual) ?? (isLenient ? DYN : undefined);
      return !!bound[param.name];
    }
    if (actual.name === param.name)
      return param.params.every((inner, index) => fits(inner, actual.params[index] as CelType));
    isGuess ||= param.params.length > 0;
    return isDynamic(actual) || (actual.name === "null_type" && isNullable(param));
  };
  const substitute = (type: CelType): CelType => {
    if (!isTypeParameter(type)) return named(type.name, ...type.params.map(substitute));
    const found = bound[type.name] ?? UNKNOWN;
    return isGuess ? { ...found, isUnsure: true } : found;
  };
  const suits =
    params.length === operands.length && params.every((param, index) => fits(param, operands[index] as CelType));
  return suits ? substitute(result) : undefined;
}

export function resolveCall(name: string, operands: CheckedNode[], environment: Environment): CheckedNode {
  const shown = /\w\w\w|ip/.test(name) ? `${name.replace(/^\./, "")}()` : `"${name}"`;
  const candidates = overloadsByName().get(name);
  if (!candidates) throw new CelError(`there is no ${name[0] === "." ? "method" : "function"} ${shown}`);
  const types = operands.map(({ type }) => type);
  const results: CelType[] = [];
  const overloads = candidates.filter(({ params, result }) => {
    const type = resultFor(params, result, types, environment.isLenient);
    return type && results.push(type);
  });
  const [[first], [type = DYN]] = [overloads, results];
  if (!first) throw new CelError(`${shown} does not apply to (${types.slice(0, 5).map(describeType).join(", ")})`);
  if (!hasLibrary(environment, first.library)) requireRelease(shown, first.since, environment);
  const text = describeType(type);
  const agree = results.every((other) => other === type || (describeType(other) === text && !text.includes("unknown")));
  const fallback = types.some((operand) => operand.name === "unknown") ? UNKNOWN : DYN;
  return { kind: "call", name, operands, overloads, type: agree ? type : fallback };
}
