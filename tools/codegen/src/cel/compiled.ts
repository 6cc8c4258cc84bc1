// What the parts of the compiler hand one another.
import { type Node, RuleError } from "./parse.js";
import { type CelType, describe, isDynamic } from "./types.js";

export interface Compiled {
  /** A JavaScript expression that can stand as an operand with no further brackets. */
  code: string;
  type: CelType;
  /** The API server's price for the steps that always run. Steps that may not run pay their own. */
  cost: number;
  /** It cannot fail, so `||` and `&&` have no error to absorb. */
  safe?: boolean;
  /** It is written out in the rule. */
  constant?: boolean;
}

export interface Output {
  /** The identifier for an export of @kubekinds/crd-runtime. */
  use: (name: string) => string;
  /** The identifier for a pure expression, placed at module level. */
  hoist: (expression: string) => string;
}

export interface Scope extends Output {
  /** By their names in the rule, which never reach the code. */
  variables: ReadonlyMap<string, Compiled>;
  depth: number;
  /** Steps are metered only where they can repeat. */
  inLoop: boolean;
  compile: (node: Node, scope: Scope) => Compiled;
}

export function call(scope: Output, name: string, ...args: string[]): string {
  return `${scope.use(name)}(${args.join(", ")})`;
}

export function totalCost(parts: Compiled[]): number {
  return parts.reduce((total, part) => total + part.cost, 0);
}

/** The code of something that runs only sometimes, paying as it does. */
export function metered({ code, cost }: Pick<Compiled, "code" | "cost">, scope: Scope): string {
  return scope.inLoop && cost > 0 ? `(${call(scope, "celSpend", String(cost))}, ${code})` : code;
}

export function expectType({ type }: Compiled, name: string): void {
  if (type.name !== name && !isDynamic(type)) throw new RuleError(`expected ${name}, found ${describe(type)}`);
}

/** An expression that gives true or false, or fails. */
export function compileCondition(node: Node, scope: Scope): Compiled {
  const value = scope.compile(node, scope);
  expectType(value, "bool");
  if (value.type.name === "bool" && !value.type.unsure) return value;
  return { code: call(scope, "celCondition", value.code), type: { name: "bool", params: [] }, cost: value.cost };
}

/** The scope with one more variable, and that variable's identifier. */
export function declare(scope: Scope, node: Node, type: CelType): [Scope, string] {
  if (node.op !== "id") throw new RuleError("a macro's variable must be a plain name");
  const code = `$${scope.depth}_${scope.variables.size}`;
  const variables = new Map(scope.variables).set(node.args, { code, type, cost: 1, safe: true });
  return [{ ...scope, variables, depth: scope.depth + 1 }, code];
}
