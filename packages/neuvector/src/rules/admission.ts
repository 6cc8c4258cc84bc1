import { allowOnly, ownValue, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IAdmissionCriterion, IAdmissionRule, INvAdmissionControlSecurityRule } from "../../generated/types.js";
import { type Comparisons, comparisonsOf, PATH_OPERATORS } from "./admission-criteria.js";

type Criterion = Wire<IAdmissionCriterion>;

function verifyPathCriterion({ op, value_type: valueType }: Criterion, context: RuleContext): void {
  const operators = ownValue(PATH_OPERATORS, valueType ?? "");
  if (operators) allowOnly(op, context, [...operators, "exist", "notExist"], "op");
  else allowOnly(valueType ?? "", context, Object.keys(PATH_OPERATORS), "value_type");
}

function verifyComparison(criterion: Criterion, comparisons: Comparisons, context: RuleContext): void {
  const { name, op, value, sub_criteria: parts } = criterion;
  const comparison = ownValue(comparisons, name ?? "");
  if (!comparison) {
    allowOnly(name, context, Object.keys(comparisons).sort(), "name");
    return;
  }
  const { operators, values, subCriteria } = comparison;
  const text = value?.trim();
  if (operators) allowOnly(op, context, operators, "op");
  if (Array.isArray(values)) allowOnly(text, context, values, "value");
  else if (values && (!text || Number.isNaN(Number(text)))) context.invalid("value", value, "hold a number");

  if (!subCriteria && parts?.length) context.forbidden("sub_criteria", `for ${name}`);
  if (!subCriteria) return;
  for (const [index, part] of (parts ?? []).entries()) {
    context.within(["sub_criteria", index], part, () => verifyComparison(part, subCriteria, context));
  }
}

export function checkAdmissionRule({ action, criteria, rule_mode }: Wire<IAdmissionRule>, context: RuleContext): void {
  if (!criteria?.length) context.required("criteria", "to have an entry");
  if (!criteria || (action !== "allow" && action !== "deny")) return;
  if (action === "allow" && rule_mode) context.forbidden("rule_mode", "when action is allow");
  const comparisons = comparisonsOf(action);
  const isForStorage = action === "deny" && criteria.some(({ name }) => name === "storageClassName");
  for (const [index, criterion] of criteria.entries()) {
    const { name, type, op } = criterion;
    context.within(["criteria", index], criterion, () => {
      if (isForStorage && name !== "storageClassName" && name !== "namespace") {
        context.invalid("name", name, "be namespace in a rule that has storageClassName");
      } else if (type !== "customPath" && type !== "saBindRiskyRole") verifyComparison(criterion, comparisons, context);
      else if (action === "allow") context.invalid("type", type, "be in a rule whose action is deny");
      else if (type === "customPath") verifyPathCriterion(criterion, context);
      else allowOnly(op, context, ["containsTagAny"], "op");
    });
  }
}

export function checkNvAdmissionControlSecurityRule(
  { metadata }: Wire<INvAdmissionControlSecurityRule>,
  context: RuleContext,
): void {
  if (metadata) allowOnly(metadata.name ?? "", context, ["local", "fed"], "metadata.name");
}
