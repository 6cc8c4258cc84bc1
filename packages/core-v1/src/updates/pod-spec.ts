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
import type { Ratcheting, Stored } from "@kubekinds/runtime/internal/updates";
import type { IPodSpec, IPodTemplateSpec } from "../../generated/types.js";

type Spec = Stored<IPodSpec>;
type Template = Stored<IPodTemplateSpec>;

export const DELETION_COST: RegExp = /^metadata\.annotations\.controller\.kubernetes\.io\/pod-deletion-cost$/;

/** Rules that were added after objects could break them. */
const TIGHTENED: RegExp[] = [
  /^affinity\.pod(Anti)?Affinity\..*Selector\.matchExpressions\.\d+\.values\.\d+$/,
  /^affinity\.nodeAffinity\.required.*\.matchExpressions\.\d+\.values\.\d+$/,
  /^topologySpreadConstraints\.\d+\.labelSelector\./,
  /(^overhead|\.resources\.(limits|requests))\.hugepages-/,
  /^initContainers\.\d+\.resizePolicy\.\d+\.restartPolicy$/,
  /\.serviceAccountToken\.path$/,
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

export function checkPodSpecUpdate(_next: Spec, previous: Spec, _context: RuleContext, ratcheting: Ratcheting): void {
  for (const fields of TIGHTENED) ratcheting.allowIfPresent(fields);
  for (const gate of GATES) ratcheting.allowIfInUse(gate);
  if (previous.hostNetwork || previous.hostIPC) ratcheting.allowIfPresent(/^securityContext\.sysctls\.\d+\.name$/);
  if (previous.hostUsers === false) ratcheting.allowIfPresent(/\.volumeDevices$/);
}

export function checkPodTemplateSpecUpdate(
  _next: Template,
  _previous: Template,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  ratcheting.allowIfPresent(DELETION_COST);
}
