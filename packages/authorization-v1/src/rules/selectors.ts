import { checkLabelSelectorRequirement, labelValue, qualifiedName } from "@kubekinds/apimachinery/internal";
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IFieldSelectorAttributes, ILabelSelectorAttributes } from "../../generated/types.js";

type Attributes = Wire<IFieldSelectorAttributes | ILabelSelectorAttributes>;

function verifySelector({ rawSelector, requirements }: Attributes, context: RuleContext): void {
  if (!requirements?.length && !rawSelector) context.error("required", "", "needs one of rawSelector, requirements");
  if (requirements?.length && rawSelector) context.forbidden("rawSelector", "together with requirements");
  for (const [index, requirement] of requirements?.entries() ?? [])
    context.within(["requirements", index], requirement, checkLabelSelectorRequirement);
}

export function checkFieldSelectorAttributes(attributes: Wire<IFieldSelectorAttributes>, context: RuleContext): void {
  verifySelector(attributes, context);
  attributes.requirements?.forEach(({ key }, index) => {
    if (!key) context.required(["requirements", index, "key"]);
  });
}

export function checkLabelSelectorAttributes(attributes: Wire<ILabelSelectorAttributes>, context: RuleContext): void {
  verifySelector(attributes, context);
  attributes.requirements?.forEach(({ key, values }, index) => {
    qualifiedName(key ?? "", context, ["requirements", index, "key"]);
    for (const [position, value] of values?.entries() ?? [])
      labelValue(value, context, ["requirements", index, "values", position]);
  });
}
