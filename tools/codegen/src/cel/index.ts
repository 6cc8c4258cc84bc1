// Prints a schema node's x-kubernetes-validations as JavaScript that calls @kubekinds/crd-runtime. Text from a rule
// reaches the code only as a JSON string, a number, or a pattern that compilePattern has written afresh.
import {
  attempt,
  CelError,
  type PlannedRule,
  planRules,
  programSize,
  usesOldSelf as ruleUsesOldSelf,
  type Step,
  type ValidationRule,
} from "@kubekinds/cel/internal";
import type { Schema } from "../model/schema.js";
import { compilePattern } from "../pattern/index.js";

export interface Output {
  /** The identifier for an export of @kubekinds/crd-runtime. */
  use: (name: string) => string;
  /** The identifier for a pure expression, placed at module level. */
  hoist: (expression: string) => string;
}

function printConstant(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  const text = Object.is(value, -0) ? "-0" : typeof value === "bigint" ? `${value}n` : String(value);
  return text.startsWith("-") ? `(${text})` : text;
}

function printMatch(pattern: string, text: string, { use, hoist }: Output): string {
  const size = programSize(pattern);
  const sizes = size > 4 * pattern.length ? `${pattern.length}, ${size}` : pattern.length;
  try {
    return `${hoist(compilePattern(pattern, use))}.test(${use("celSpendOnMatch")}(${text}, ${sizes}))`;
  } catch (error) {
    throw new CelError((error as Error).message);
  }
}

/** `isPure` marks the calls, so that a bundler can drop a constant that nothing uses. */
function printStep(step: Step, output: Output, isPure = false): string {
  const print = (part: Step): string => printStep(part, output, isPure);
  switch (step.kind) {
    case "constant":
      return printConstant(step.value);
    case "variable":
      // The checker knows no variables here but `self` and `oldSelf`.
      return step.name;
    case "local":
      return `$_${step.slot}`;
    case "function":
      return output.use(step.name);
    case "call":
      return `${isPure ? "/*#__PURE__*/ " : ""}${print(step.callee)}(${step.args.map(print).join(", ")})`;
    case "array":
      return `[${step.items.map(print).join(", ")}]`;
    case "lambda":
      return `((${step.slots.map((slot) => print({ kind: "local", slot })).join(", ")}) => ${print(step.body)})`;
    case "operator": {
      const operands = step.operands.map(print);
      if (step.sign === "?:") return `(${operands[0]} ? ${operands[1]} : ${operands[2]})`;
      return step.sign === "!" ? `(!${operands[0]})` : `(${operands.join(` ${step.sign} `)})`;
    }
    case "once":
      return output.hoist(printStep(step.value, output, true));
    case "match":
      return printMatch(step.pattern, print(step.text), output);
  }
}

export interface CelContext extends Output {
  isResourceRoot: boolean;
}

export interface CompiledCelRules {
  /** An expression for `(self, oldSelf, fail, budget?) => void`: see `RuleRunner` in @kubekinds/cel. */
  code: string;
  /** The rules that `code` leaves out. */
  failures: { rule: string; reason: string }[];
}

function rulesOf(schema: Schema): ValidationRule[] {
  return (schema["x-kubernetes-validations"] ?? []).filter(({ rule }) => rule.trim() !== "");
}

function printRule({ test, messageExpression, ...data }: PlannedRule, output: Output): string {
  const printFunction = (step: Step): string => `(self, oldSelf) => ${printStep(step, output)}`;
  const fields = [`test: ${printFunction(test)}`];
  const wording = messageExpression && attempt(() => printFunction(messageExpression));
  if (typeof wording === "string") fields.push(`messageExpression: ${wording}`);
  for (const [name, value] of Object.entries(data))
    if (value !== undefined) fields.push(`${name}: ${JSON.stringify(value)}`);
  return `{ ${fields.join(", ")} }`;
}

/** The schema must be inlined, with no `$ref`. */
export function compileCelRules(schema: Schema, context: CelContext): CompiledCelRules {
  const sources = rulesOf(schema);
  const { rules, reader } = planRules(schema, sources, context.isResourceRoot);
  const printed: string[] = [];
  const failures: CompiledCelRules["failures"] = [];
  for (const [index, rule] of rules.entries()) {
    const result = rule instanceof CelError ? rule : attempt(() => printRule(rule, context));
    if (result instanceof CelError)
      failures.push({ rule: (sources[index] as ValidationRule).rule, reason: result.message });
    else printed.push(result);
  }
  const args = `[${printed.join(", ")}]${reader ? `, ${printStep(reader, context, true)}` : ""}`;
  return { code: context.hoist(`/*#__PURE__*/ ${context.use("celRules")}(${args})`), failures };
}

/** Whether any of the node's own rules compares with the previous value. */
export function usesOldSelf(schema: Schema): boolean {
  return rulesOf(schema).some(({ rule }) => ruleUsesOldSelf(rule));
}

/**
 * The message of a node whose one rule is a plain `self == oldSelf` on plain JSON. @kubekinds/runtime can check that
 * alone, which spares a package such as Argo Rollouts a dependency.
 */
export function immutabilityMessage(schema: Schema): string | undefined {
  const [first, second] = rulesOf(schema);
  if (!first || second) return undefined;
  const { rule, message, ...options } = first;
  if (rule.replace(/\s/g, "") !== "self==oldSelf" || Object.keys(options).length > 0) return undefined;
  return planRules(schema, [first], false).reader ? undefined : message?.trim() || "cannot be changed";
}
