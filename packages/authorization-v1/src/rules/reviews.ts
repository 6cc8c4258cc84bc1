import { exactlyOne, type Report, type Wire } from "@kubekinds/runtime/internal";
import type {
  ILocalSubjectAccessReview,
  ISelfSubjectAccessReview,
  ISelfSubjectAccessReviewSpec,
  ISubjectAccessReview,
  ISubjectAccessReviewSpec,
} from "../../generated/types.js";

/** The server clears or overlooks these before it demands that the metadata be empty. */
const OVERLOOKED = /^(?:namespace|uid|selfLink|managedFields|creationTimestamp|deletion\w+)$/;

function verifyNoMetadata(metadata: Wire<ISubjectAccessReview>["metadata"], report: Report): void {
  for (const [key, value] of Object.entries(metadata ?? {})) {
    const isSet = value && (typeof value !== "object" || Object.keys(value).length > 0);
    if (isSet && !OVERLOOKED.test(key)) report.forbidden(["metadata", key], "in a review, which is never stored");
  }
}

export function checkSelfSubjectAccessReviewSpec(spec: Wire<ISelfSubjectAccessReviewSpec>, report: Report): void {
  exactlyOne(spec, report, ["resourceAttributes", "nonResourceAttributes"]);
}

export function checkSubjectAccessReviewSpec(spec: Wire<ISubjectAccessReviewSpec>, report: Report): void {
  checkSelfSubjectAccessReviewSpec(spec, report);
  if (!spec.user && !spec.groups?.length) report.required("user", "unless groups is set");
}

export function checkSubjectAccessReview({ metadata }: Wire<ISubjectAccessReview>, report: Report): void {
  verifyNoMetadata(metadata, report);
}

export function checkSelfSubjectAccessReview({ metadata }: Wire<ISelfSubjectAccessReview>, report: Report): void {
  verifyNoMetadata(metadata, report);
}

export function checkLocalSubjectAccessReview(
  { metadata, spec }: Wire<ILocalSubjectAccessReview>,
  report: Report,
): void {
  verifyNoMetadata(metadata, report);
  if (spec?.nonResourceAttributes)
    report.forbidden("spec.nonResourceAttributes", "in a LocalSubjectAccessReview; use a SubjectAccessReview");
  if (!spec?.resourceAttributes) return;
  const { namespace } = spec.resourceAttributes;
  const path = "spec.resourceAttributes.namespace";
  if (!namespace) report.required(path, "in a LocalSubjectAccessReview");
  else if (metadata?.namespace && metadata.namespace !== namespace)
    report.invalid(path, namespace, `be the review's own namespace, ${report.show(metadata.namespace)}`);
}
