// Which of the expressions of a webhook or a policy see which variables, and what each must give.
import { type CelScope, type CelType, verifyCel } from "@kubekinds/apimachinery/internal";
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type {
  IMatchCondition,
  IMutatingAdmissionPolicySpec,
  IValidatingAdmissionPolicySpec,
} from "../../generated/types.js";
import { patchTypeName, policyScope, variableType, webhookScope } from "./scopes.js";

type PolicySpec = Wire<IValidatingAdmissionPolicySpec & IMutatingAdmissionPolicySpec>;

export function compilableConditions(
  conditions: Wire<IMatchCondition>[],
  context: RuleContext,
  scope: CelScope = webhookScope,
): void {
  for (const [index, { expression }] of conditions.entries())
    verifyCel(expression, context, [index, "expression"], { scope }, ["bool"]);
}

export function verifyPolicyExpressions(spec: PolicySpec, context: RuleContext): void {
  const variables = new Map<string, CelType>();
  const scope = policyScope(spec.paramKind != null, variables);
  // Conditions come before variables, and each variable sees only those before it.
  context.within("matchConditions", spec.matchConditions ?? [], (list) => compilableConditions(list, context, scope));
  for (const [index, { name, expression }] of spec.variables?.entries() ?? []) {
    const { type } = verifyCel(expression, context, ["variables", index, "expression"], { scope });
    variables.set(name ?? "", variableType(type));
  }
  const messageScope: CelScope = (name) => (name === "authorizer" ? undefined : scope(name));
  for (const [index, { expression, messageExpression }] of spec.validations?.entries() ?? []) {
    verifyCel(expression, context, ["validations", index, "expression"], { scope }, ["bool"]);
    verifyCel(messageExpression, context, ["validations", index, "messageExpression"], { scope: messageScope }, [
      "string",
    ]);
  }
  for (const [index, { valueExpression }] of spec.auditAnnotations?.entries() ?? [])
    verifyCel(valueExpression, context, ["auditAnnotations", index, "valueExpression"], { scope }, ["string", "null"]);
  const patchScope: CelScope = (name) => (name === "Object" || name === "JSONPatch" ? patchTypeName() : scope(name));
  for (const [index, mutation] of spec.mutations?.entries() ?? []) {
    const [field, result] =
      mutation.patchType === "JSONPatch"
        ? (["jsonPatch", "list"] as const)
        : (["applyConfiguration", "Object"] as const);
    verifyCel(mutation[field]?.expression, context, ["mutations", index, field, "expression"], { scope: patchScope }, [
      result,
    ]);
  }
}
