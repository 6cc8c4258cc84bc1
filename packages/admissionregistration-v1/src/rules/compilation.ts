// Which of the expressions of a webhook or a policy see which variables, and what each must give.
import { type CelType, type Scope, UNKNOWN, verifyExpression } from "@kubekinds/cel/internal";
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type {
  IMatchCondition,
  IMutatingAdmissionPolicySpec,
  IValidatingAdmissionPolicySpec,
} from "../../generated/types.js";
import { policyScope, webhookScope, withoutAuthorizer, withPatchTypes } from "./scopes.js";

type PolicySpec = Wire<IValidatingAdmissionPolicySpec & IMutatingAdmissionPolicySpec>;

export function compilableConditions(
  conditions: Wire<IMatchCondition>[],
  context: RuleContext,
  scope: Scope = webhookScope,
): void {
  for (const [index, { expression }] of conditions.entries())
    verifyExpression(expression, context, [index, "expression"], { scope }, ["bool"]);
}

export function verifyPolicyExpressions(spec: PolicySpec, context: RuleContext): void {
  const variables = new Map<string, CelType>();
  const scope = policyScope(spec.paramKind != null, variables);
  // Conditions come before variables, and each variable sees only those before it.
  context.within("matchConditions", spec.matchConditions ?? [], (list) => compilableConditions(list, context, scope));
  for (const [index, { name, expression }] of spec.variables?.entries() ?? []) {
    const checked = verifyExpression(expression, context, ["variables", index, "expression"], { scope });
    variables.set(name ?? "", checked?.type ?? UNKNOWN);
  }
  const messageScope = withoutAuthorizer(scope);
  for (const [index, { expression, messageExpression }] of spec.validations?.entries() ?? []) {
    verifyExpression(expression, context, ["validations", index, "expression"], { scope }, ["bool"]);
    verifyExpression(messageExpression, context, ["validations", index, "messageExpression"], { scope: messageScope }, [
      "string",
    ]);
  }
  for (const [index, { valueExpression }] of spec.auditAnnotations?.entries() ?? [])
    verifyExpression(valueExpression, context, ["auditAnnotations", index, "valueExpression"], { scope }, [
      "string",
      "null_type",
    ]);
  const patching = { scope: withPatchTypes(scope), libraries: ["jsonpatch"] } as const;
  for (const [index, mutation] of spec.mutations?.entries() ?? []) {
    const [field, result] =
      mutation.patchType === "JSONPatch"
        ? (["jsonPatch", "list<JSONPatch>"] as const)
        : (["applyConfiguration", "Object"] as const);
    verifyExpression(mutation[field]?.expression, context, ["mutations", index, field, "expression"], patching, [
      result,
    ]);
  }
}
