// Prints a schema node's x-kubernetes-validations as JavaScript that calls @kubekinds/crd-runtime.
import {
  attempt,
  CelError,
  type PlannedRule,
  planRules,
  usesOldSelf as ruleUsesOldSelf,
  type Step,
} from "@kubekinds/cel/internal";
import type { CelRule, Schema } from "../model/schema.js";
import { type Output, printStep } from "./print.js";

export interface CelContext extends Output {
  isResourceRoot: boolean;
}

export interface CompiledCelRules {
  /** An expression for `(self, oldSelf, fail, budget?) => void`: see `RuleRunner` in @kubekinds/cel. */
  code: string;
  /** The rules that `code` leaves out. */
  failures: { rule: string; reason: string }[];
}

function rulesOf(schema: Schema): CelRule[] {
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
    if (result instanceof CelError) failures.push({ rule: (sources[index] as CelRule).rule, reason: result.message });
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
