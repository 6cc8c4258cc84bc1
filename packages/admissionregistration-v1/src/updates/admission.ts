// What older versions of the API took, and an update may keep (validationOptions).
import type { RuleContext } from "@kubekinds/runtime/internal";
import { type Faults, isEqual, type Ratcheting } from "@kubekinds/runtime/internal/updates";

interface Configuration {
  webhooks?: { admissionReviewVersions?: string[]; matchConditions?: unknown }[];
}

interface PolicySpec {
  paramKind?: unknown;
  matchConditions?: unknown;
}

const SIDE_EFFECTS: Faults[] = [
  { rule: "enum", field: "webhooks.sideEffects", value: "Some" },
  { rule: "enum", field: "webhooks.sideEffects", value: "Unknown" },
];

export function checkValidatingWebhookConfigurationUpdate(
  next: Configuration,
  previous: Configuration,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  const [conditions, oldConditions] = [next, previous].map(({ webhooks = [] }) =>
    webhooks.map(({ matchConditions }) => [matchConditions]),
  );
  if (isEqual(conditions, oldConditions)) ratcheting.skip({ within: "webhooks.matchConditions" });
  ratcheting.allowIfPresent({ rule: "selectorValue" });
  if (SIDE_EFFECTS.some(ratcheting.hadFault)) SIDE_EFFECTS.forEach(ratcheting.skip);
  if (next.webhooks?.every(({ admissionReviewVersions }) => admissionReviewVersions?.length))
    ratcheting.allowIfPresent({ field: "webhooks.admissionReviewVersions" });
  ratcheting.allowIfPresent({ rule: "unique", field: "webhooks.name" });
}

export function checkValidatingAdmissionPolicySpecUpdate(
  next: PolicySpec,
  previous: PolicySpec,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  if (isEqual(next.paramKind, previous.paramKind) && isEqual(next.matchConditions, previous.matchConditions))
    ratcheting.skip({ within: "matchConditions" });
}

export {
  checkValidatingAdmissionPolicySpecUpdate as checkMutatingAdmissionPolicySpecUpdate,
  checkValidatingWebhookConfigurationUpdate as checkMutatingWebhookConfigurationUpdate,
};
