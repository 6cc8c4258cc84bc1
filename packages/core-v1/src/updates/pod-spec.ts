// The old faults that a pod or a pod template may keep (podutil.GetValidationOptionsFromPodSpecAndMeta).
import {
  ContainerRestartRules,
  type FeatureGate,
  InPlacePodVerticalScaling,
  PodLifecycleSleepActionAllowZero,
  RelaxedDNSSearchValidation,
  RelaxedEnvironmentVariableValidation,
  RestartAllContainersOnContainerExits,
  type RuleContext,
  SELinuxMount,
  TaintTolerationComparisonOperators,
  UserNamespacesHostNetworkSupport,
} from "@kubekinds/runtime/internal";
import type { Faults, Ratcheting } from "@kubekinds/runtime/internal/updates";

export const DELETION_COST: Faults = {
  field: ["metadata", "annotations", "controller.kubernetes.io/pod-deletion-cost"],
};

/** Rules that were added after objects could break them. */
const TIGHTENED: Faults[] = [
  { rule: "selectorValue", within: "affinity" },
  { rule: "labelValue", within: "affinity.nodeAffinity" },
  { within: "topologySpreadConstraints.labelSelector" },
  { rule: "wholePages" },
  { rule: "initResize" },
  { code: "invalid", field: "volumes.projected.sources.serviceAccountToken.path" },
  { code: "forbidden", field: "securityContext.sysctls.name" },
  { rule: "hostUsersDevices" },
];

/** These gates allow further values. A pod that got one while its gate was on keeps it once the gate is off. */
const GATES: FeatureGate[] = [
  ContainerRestartRules,
  InPlacePodVerticalScaling,
  PodLifecycleSleepActionAllowZero,
  RelaxedDNSSearchValidation,
  RelaxedEnvironmentVariableValidation,
  RestartAllContainersOnContainerExits,
  SELinuxMount,
  TaintTolerationComparisonOperators,
  UserNamespacesHostNetworkSupport,
];

export function checkPodSpecUpdate(
  _next: object,
  _previous: object,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  TIGHTENED.forEach(ratcheting.allowIfPresent);
  GATES.forEach(ratcheting.allowIfInUse);
}

export function checkPodTemplateSpecUpdate(
  _next: object,
  _previous: object,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  ratcheting.allowIfPresent(DELETION_COST);
}
