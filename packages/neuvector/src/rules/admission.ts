import { allowOnly, byteLength, eachIn, ownValue, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IAdmissionCriterion, IAdmissionRule, INvAdmissionControlSecurityRule } from "../../generated/types.js";
import { type Comparisons, comparisonsOf, PATH_OPERATORS, RISKY_ROLES } from "./admission-criteria.js";

type Criterion = Wire<IAdmissionCriterion>;

const LIST_OPERATORS = /^(?:containsAll|containsAny|notContainsAny|containsOtherThan|!?regexContainsAnyEx)$/;

/** `AdmCriteria2CLUS` drops a criterion that has no value before anything else is checked. */
function isKept({ name, op, value }: Criterion): boolean {
  if (name === "resourceLimit" || op === "exist" || op === "notExist") return true;
  return (LIST_OPERATORS.test(op ?? "") ? /[^,\s]/ : /\S/).test(value ?? "");
}

/** Visits the criteria that are kept. At least one must be. */
function eachKept(
  criteria: Criterion[],
  field: string,
  context: RuleContext,
  visit: (criterion: Criterion) => void,
): void {
  if (!criteria.some(isKept)) context.required(field, "to have an entry with a value");
  eachIn(context, field, criteria, (criterion) => isKept(criterion) && visit(criterion));
}

function isNumber(text: string | undefined): boolean {
  return !!text && text === text.trim() && !Number.isNaN(Number(text));
}

function verifyPathCriterion({ op, value, value_type: valueType }: Criterion, context: RuleContext): void {
  const operators = ownValue(PATH_OPERATORS, valueType ?? "");
  if (operators) allowOnly(op, context, [...operators, "exist", "notExist"], "op");
  else allowOnly(valueType ?? "", context, Object.keys(PATH_OPERATORS), "value_type");
  if (!operators?.includes(op ?? "")) return;
  const text = value?.trim() ?? "";
  if (valueType === "string" && byteLength(text) < 2) context.invalid("value", value, "have at least two characters");
  if (valueType === "number" && !text.split(",").every(isNumber)) context.invalid("value", value, "hold a number");
  if (valueType === "boolean") for (const item of text.split(",")) allowOnly(item, context, ["true", "false"], "value");
}

function verifyRiskyRoles({ op, value }: Criterion, context: RuleContext): void {
  allowOnly(op, context, ["containsTagAny"], "op");
  for (const role of value?.trim().split(",") ?? []) allowOnly(role, context, RISKY_ROLES, "value");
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
  else if (values && !isNumber(text)) context.invalid("value", value, "hold a number");

  if (!parts?.length) return;
  if (subCriteria) eachKept(parts, "sub_criteria", context, (part) => verifyComparison(part, subCriteria, context));
  else context.forbidden("sub_criteria", `for ${name}`);
}

export function checkAdmissionRule({ action, criteria, rule_mode }: Wire<IAdmissionRule>, context: RuleContext): void {
  if (!criteria?.length) context.required("criteria", "to have an entry");
  if (!criteria || (action !== "allow" && action !== "deny")) return;
  if (action === "allow" && rule_mode) context.forbidden("rule_mode", "when action is allow");
  const comparisons = comparisonsOf(action);
  const isForStorage = action === "deny" && criteria.filter(isKept).some(({ name }) => name === "storageClassName");
  eachKept(criteria, "criteria", context, (criterion) => {
    const { name, type } = criterion;
    if (isForStorage && name !== "storageClassName" && name !== "namespace") {
      context.invalid("name", name, "be namespace in a rule that has storageClassName");
    } else if (type !== "customPath" && type !== "saBindRiskyRole") verifyComparison(criterion, comparisons, context);
    else if (action === "allow") context.invalid("type", type, "be in a rule whose action is deny");
    else if (type === "customPath") verifyPathCriterion(criterion, context);
    else verifyRiskyRoles(criterion, context);
  });
}

export function checkNvAdmissionControlSecurityRule(
  { metadata }: Wire<INvAdmissionControlSecurityRule>,
  context: RuleContext,
): void {
  if (metadata) allowOnly(metadata.name ?? "", context, ["local", "fed"], "metadata.name");
}
