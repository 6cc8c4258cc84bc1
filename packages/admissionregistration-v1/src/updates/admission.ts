// What older versions of the API took, and an update may keep (validationOptions).
import { SELECTOR_VALUES } from "@kubekinds/apimachinery/internal/updates";
import type { RuleContext } from "@kubekinds/runtime/internal";
import { isEqual, type Ratcheting } from "@kubekinds/runtime/internal/updates";

interface Configuration {
  webhooks?: { admissionReviewVersions?: string[]; matchConditions?: unknown }[];
}

interface PolicySpec {
  paramKind?: unknown;
  matchConditions?: unknown;
}

export function checkValidatingWebhookConfigurationUpdate(
  next: Configuration,
  previous: Configuration,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  const [conditions, oldConditions] = [next, previous].map(({ webhooks = [] }) =>
    webhooks.map(({ matchConditions }) => [matchConditions]),
  );
  if (isEqual(conditions, oldConditions)) ratcheting.skip(/^webhooks\.\d+\.matchConditions/);
  ratcheting.allowIfPresent(SELECTOR_VALUES);
  ratcheting.allowSameValue(/^webhooks\.\d+\.sideEffects$/, (effects) => effects === "Some" || effects === "Unknown");
  if (next.webhooks?.every(({ admissionReviewVersions }) => admissionReviewVersions?.length))
    ratcheting.allowIfPresent(/^webhooks\.\d+\.admissionReviewVersions$/);
  ratcheting.allowIfPresent(/^webhooks\.\d+\.name$/, "duplicate");
}

export function checkValidatingAdmissionPolicySpecUpdate(
  next: PolicySpec,
  previous: PolicySpec,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  if (isEqual(next.paramKind, previous.paramKind) && isEqual(next.matchConditions, previous.matchConditions))
    ratcheting.skip(/^matchConditions/);
}

export {
  checkValidatingAdmissionPolicySpecUpdate as checkMutatingAdmissionPolicySpecUpdate,
  checkValidatingWebhookConfigurationUpdate as checkMutatingWebhookConfigurationUpdate,
};
