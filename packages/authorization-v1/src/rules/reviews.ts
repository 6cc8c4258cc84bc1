import { checkLabelSelectorRequirement, labelValue, qualifiedName } from "@kubekinds/apimachinery/internal";
import { exactlyOne, needsOneOf, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type {
  IFieldSelectorAttributes,
  ILabelSelectorAttributes,
  ILocalSubjectAccessReview,
  ISelfSubjectAccessReviewSpec,
  ISubjectAccessReview,
  ISubjectAccessReviewSpec,
} from "../../generated/types.js";

/** `ValidateSubjectAccessReview` wants empty metadata, but these fields have been cleared by then or are skipped. */
const IGNORED_METADATA = /^(?:namespace|uid|selfLink|managedFields|creationTimestamp|deletion\w+)$/;

export function checkSubjectAccessReview(
  { metadata }: Pick<Wire<ISubjectAccessReview>, "metadata">,
  context: RuleContext,
): void {
  for (const [key, value] of Object.entries(metadata ?? {})) {
    const isSet = value && (typeof value !== "object" || Object.keys(value).length > 0);
    if (isSet && !IGNORED_METADATA.test(key))
      context.forbidden(["metadata", key], "in a review, which is never stored");
  }
}

export function checkSelfSubjectAccessReviewSpec(spec: Wire<ISelfSubjectAccessReviewSpec>, context: RuleContext): void {
  exactlyOne(spec, context, ["resourceAttributes", "nonResourceAttributes"]);
}

export function checkSubjectAccessReviewSpec(spec: Wire<ISubjectAccessReviewSpec>, context: RuleContext): void {
  checkSelfSubjectAccessReviewSpec(spec, context);
  if (!spec.user && !spec.groups?.length) context.required("user", "unless groups is set");
}

export const checkSelfSubjectAccessReview: typeof checkSubjectAccessReview = checkSubjectAccessReview;

export function checkLocalSubjectAccessReview(
  { metadata, spec }: Wire<ILocalSubjectAccessReview>,
  context: RuleContext,
): void {
  checkSubjectAccessReview({ metadata }, context);
  if (spec?.nonResourceAttributes)
    context.forbidden("spec.nonResourceAttributes", "in a LocalSubjectAccessReview; use a SubjectAccessReview");
  if (!spec?.resourceAttributes) return;
  const { namespace } = spec.resourceAttributes;
  const path = "spec.resourceAttributes.namespace";
  if (!namespace) context.required(path, "in a LocalSubjectAccessReview");
  else if (metadata?.namespace && metadata.namespace !== namespace)
    context.invalid(path, namespace, `be the review's own namespace, ${context.show(metadata.namespace)}`);
}

type Attributes = Wire<IFieldSelectorAttributes | ILabelSelectorAttributes>;

function verifySelector({ rawSelector, requirements }: Attributes, context: RuleContext): void {
  if (!requirements?.length && !rawSelector) needsOneOf(context, ["rawSelector", "requirements"]);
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
