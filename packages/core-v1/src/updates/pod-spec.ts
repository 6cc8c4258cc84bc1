// The old faults that a pod or a pod template may keep (podutil.GetValidationOptionsFromPodSpecAndMeta).
import type { RuleContext } from "@kubekinds/runtime/internal";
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
  /^topologySpreadConstraints\.\d+\.matchLabelKeys/,
  /(^overhead|\.resources\.(limits|requests))\.hugepages-/,
  /\.serviceAccountToken\.path$/,
];

/** Values behind a feature gate. An object that got them while the gate was on keeps them once it is off. */
const GATED: RegExp[] = [
  /\.env\.\d+\.name$|\.envFrom\.\d+\.prefix$/,
  /^dnsConfig\.searches\.\d+$/,
  /\.sleep\.seconds$/,
  /^initContainers\.\d+\.resizePolicy/,
  /ontainers\.\d+\.restartPolicy(Rules\.\d+\.action)?$/,
  /^securityContext\.seLinuxChangePolicy$/,
  /^tolerations\.\d+\.operator$/,
];

export function checkPodSpecUpdate(_next: Spec, previous: Spec, _context: RuleContext, ratcheting: Ratcheting): void {
  for (const fields of TIGHTENED) ratcheting.allowIfPresent(fields);
  for (const fields of GATED) ratcheting.allowIfPresent(fields, "unavailable");
  if (previous.hostNetwork || previous.hostIPC) ratcheting.allowIfPresent(/^securityContext\.sysctls\.\d+\.name$/);
  if (previous.hostUsers === false) ratcheting.allowIfPresent(/\.volumeDevices$|^host(Network|Users)$/);
}

export function checkPodTemplateSpecUpdate(
  _next: Template,
  _previous: Template,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  ratcheting.allowIfPresent(DELETION_COST);
}
