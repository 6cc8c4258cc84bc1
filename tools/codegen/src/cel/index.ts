// Compiles a schema node's x-kubernetes-validations to JavaScript that calls @kubekinds/crd-runtime.
import type { CelRule, Schema } from "../model/schema.js";
import { type Compiled, expectType, type Output } from "./compiled.js";
import { compileExpression } from "./expression.js";
import { parseFieldPath } from "./field-path.js";
import { mentions, parseRule, RuleError } from "./parse.js";
import { readerFor, typeOfSchema } from "./schema-types.js";
import { type CelType, named } from "./types.js";

export interface CelContext extends Output {
  isResourceRoot: boolean;
}

export interface CompiledCelRules {
  /** An expression for `(self, oldSelf, fail, budget?) => void`: see `RuleRunner` in @kubekinds/crd-runtime. */
  code: string;
  /** The rules that `code` leaves out. */
  failures: { rule: string; reason: string }[];
}

const CODES: Map<string | undefined, string> = new Map([
  ["FieldValueForbidden", "forbidden"],
  ["FieldValueRequired", "required"],
  ["FieldValueDuplicate", "duplicate"],
]);

function rulesOf(schema: Schema): CelRule[] {
  return (schema["x-kubernetes-validations"] ?? []).filter(({ rule }) => rule.trim() !== "");
}

function attempt<T>(action: () => T): T | RuleError {
  try {
    return action();
  } catch (error) {
    if (error instanceof RuleError) return error;
    throw error;
  }
}

function readsOldSelf({ rule }: CelRule): boolean {
  return rule.includes("oldSelf") && attempt(() => mentions(parseRule(rule), "oldSelf")) === true;
}

function compileFunction(text: string, result: string, rule: CelRule, self: CelType, { use, hoist }: Output): string {
  const oldSelf = rule.optionalOldSelf ? named("optional", self) : self;
  const variables = new Map<string, Compiled>([
    ["self", { code: "self", type: self, cost: 1, safe: true }],
    ["oldSelf", { code: "oldSelf", type: oldSelf, cost: 1, safe: true }],
  ]);
  const scope = { use, hoist, variables, depth: 0, inLoop: false, compile: compileExpression };
  const body = compileExpression(parseRule(text), scope);
  expectType(body, result);
  return `(self, oldSelf) => ${body.code}`;
}

function compileRule(rule: CelRule, self: CelType, output: Output): string {
  const message = rule.message?.trim() || `must satisfy the rule ${rule.rule.trim().replace(/\s+/g, " ")}`;
  const fields = [
    `test: ${compileFunction(rule.rule, "bool", rule, self, output)}`,
    `message: ${JSON.stringify(message)}`,
  ];
  const { messageExpression } = rule;
  // The verdict does not depend on the wording, so a rule outlives a messageExpression that cannot be compiled.
  const wording = messageExpression && attempt(() => compileFunction(messageExpression, "string", rule, self, output));
  if (wording && typeof wording === "string") fields.push(`messageExpression: ${wording}`);
  if (CODES.has(rule.reason)) fields.push(`code: "${CODES.get(rule.reason)}"`);
  if (rule.fieldPath) fields.push(`path: ${JSON.stringify(parseFieldPath(rule.fieldPath))}`);
  if (readsOldSelf(rule)) fields.push(`oldSelf: "${rule.optionalOldSelf ? "optional" : "needed"}"`);
  return `{ ${fields.join(", ")} }`;
}

/** The schema must be inlined, with no `$ref`. */
export function compileCelRules(schema: Schema, context: CelContext): CompiledCelRules {
  const self = typeOfSchema(schema, context.isResourceRoot);
  const compiled: string[] = [];
  const failures: CompiledCelRules["failures"] = [];
  for (const rule of rulesOf(schema)) {
    const result = attempt(() => compileRule(rule, self, context));
    if (result instanceof RuleError) failures.push({ rule: rule.rule, reason: result.message });
    else compiled.push(result);
  }
  const reader = readerFor(self, context.use);
  const args = `[${compiled.join(", ")}]${reader ? `, ${reader}` : ""}`;
  return { code: context.hoist(`/*#__PURE__*/ ${context.use("celRules")}(${args})`), failures };
}

/** Whether any of the node's own rules compares with the previous value. */
export function usesOldSelf(schema: Schema): boolean {
  return rulesOf(schema).some(readsOldSelf);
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
  const needsReader = readerFor(typeOfSchema(schema), (name) => name, true);
  return needsReader ? undefined : message?.trim() || "cannot be changed";
}
