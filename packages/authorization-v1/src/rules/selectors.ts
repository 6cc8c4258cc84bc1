import { checkLabelSelectorRequirement, labelValue, qualifiedName } from "@kubekinds/apimachinery/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IFieldSelectorAttributes, ILabelSelectorAttributes } from "../../generated/types.js";

type Attributes = Wire<IFieldSelectorAttributes | ILabelSelectorAttributes>;

function verifySelector({ rawSelector, requirements }: Attributes, report: Report): void {
  if (!requirements?.length && !rawSelector) report.error("required", "", "needs one of rawSelector, requirements");
  if (requirements?.length && rawSelector) report.forbidden("rawSelector", "together with requirements");
  for (const [index, requirement] of requirements?.entries() ?? [])
    report.within(["requirements", index], requirement, checkLabelSelectorRequirement);
}

export function checkFieldSelectorAttributes(attributes: Wire<IFieldSelectorAttributes>, report: Report): void {
  verifySelector(attributes, report);
  attributes.requirements?.forEach(({ key }, index) => {
    if (!key) report.required(["requirements", index, "key"]);
  });
}

export function checkLabelSelectorAttributes(attributes: Wire<ILabelSelectorAttributes>, report: Report): void {
  verifySelector(attributes, report);
  attributes.requirements?.forEach(({ key, values }, index) => {
    qualifiedName(key ?? "", report, ["requirements", index, "key"]);
    for (const [position, value] of values?.entries() ?? [])
      labelValue(value, report, ["requirements", index, "values", position]);
  });
}
