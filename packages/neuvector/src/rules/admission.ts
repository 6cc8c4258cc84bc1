import { allowOnly, ownValue, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IAdmissionCriterion, IAdmissionRule, INvAdmissionControlSecurityRule } from "../../generated/types.js";
import { type Comparisons, comparisonsOf, PATH_OPERATORS } from "./admission-criteria.js";

type Criterion = Wire<IAdmissionCriterion>;

function verifyPathCriterion({ op, value_type: valueType }: Criterion, report: Report): void {
  const operators = ownValue(PATH_OPERATORS, valueType ?? "");
  if (operators) allowOnly(op, report, [...operators, "exist", "notExist"], "op");
  else allowOnly(valueType ?? "", report, Object.keys(PATH_OPERATORS), "value_type");
}

function verifyComparison(criterion: Criterion, comparisons: Comparisons, report: Report): void {
  const { name, op, value, sub_criteria: parts } = criterion;
  const comparison = ownValue(comparisons, name ?? "");
  if (!comparison) {
    allowOnly(name, report, Object.keys(comparisons).sort(), "name");
    return;
  }
  const { operators, values, subCriteria } = comparison;
  const text = value?.trim();
  if (operators) allowOnly(op, report, operators, "op");
  if (Array.isArray(values)) allowOnly(text, report, values, "value");
  else if (values && (!text || Number.isNaN(Number(text)))) report.invalid("value", value, "hold a number");

  if (!subCriteria && parts?.length) report.forbidden("sub_criteria", `for ${name}`);
  if (!subCriteria) return;
  for (const [index, part] of (parts ?? []).entries()) {
    report.within(["sub_criteria", index], part, () => verifyComparison(part, subCriteria, report));
  }
}

export function checkAdmissionRule({ action, criteria, rule_mode }: Wire<IAdmissionRule>, report: Report): void {
  if (!criteria?.length) report.required("criteria", "to have an entry");
  if (!criteria || (action !== "allow" && action !== "deny")) return;
  if (action === "allow" && rule_mode) report.forbidden("rule_mode", "when action is allow");
  const comparisons = comparisonsOf(action);
  const isForStorage = action === "deny" && criteria.some(({ name }) => name === "storageClassName");
  for (const [index, criterion] of criteria.entries()) {
    const { name, type, op } = criterion;
    report.within(["criteria", index], criterion, () => {
      if (isForStorage && name !== "storageClassName" && name !== "namespace") {
        report.invalid("name", name, "be namespace in a rule that has storageClassName");
      } else if (type !== "customPath" && type !== "saBindRiskyRole") verifyComparison(criterion, comparisons, report);
      else if (action === "allow") report.invalid("type", type, "be in a rule whose action is deny");
      else if (type === "customPath") verifyPathCriterion(criterion, report);
      else allowOnly(op, report, ["containsTagAny"], "op");
    });
  }
}

export function checkNvAdmissionControlSecurityRule(
  { metadata }: Wire<INvAdmissionControlSecurityRule>,
  report: Report,
): void {
  if (metadata) allowOnly(metadata.name ?? "", report, ["local", "fed"], "metadata.name");
}
