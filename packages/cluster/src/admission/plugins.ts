// The admission plugins that kube-apiserver has on by default, in its order, and how a request goes through them.
// ServiceAccount is left out, as in envtest, since no controller makes the accounts that it demands. So are those that
// only ask the authorizer.

import { certificateSubjectRestriction } from "./certificate-subject.js";
import { defaultIngressClass, defaultStorageClass } from "./default-classes.js";
import { limitRanger } from "./limit-ranger.js";
import type { Listers } from "./listers.js";
import { namespaceLifecycle } from "./namespace-lifecycle.js";
import { podSecurity } from "./pod-security/plugin.js";
import { priority } from "./priority.js";
import type { AdmissionPlugin, AdmissionRequest, Phase, Verdict } from "./request.js";
import { resourceQuota } from "./resource-quota.js";
import { runtimeClass } from "./runtime-class.js";
import { defaultTolerationSeconds, taintNodesByCondition } from "./taints.js";
import { persistentVolumeClaimResize, storageObjectInUseProtection } from "./volumes.js";

export function pluginsOf({ kinds, live }: Listers): AdmissionPlugin[] {
  const { policies } = kinds.modules;
  return [
    namespaceLifecycle,
    limitRanger,
    taintNodesByCondition,
    podSecurity,
    priority,
    defaultTolerationSeconds,
    defaultStorageClass,
    storageObjectInUseProtection,
    persistentVolumeClaimResize,
    runtimeClass,
    certificateSubjectRestriction,
    defaultIngressClass,
    policies?.mutatingAdmissionPolicy,
    live?.mutatingWebhooks,
    policies?.validatingAdmissionPolicy,
    live?.validatingWebhooks,
    resourceQuota,
  ].filter((plugin): plugin is AdmissionPlugin => !!plugin && (!!live || !plugin.isLiveOnly));
}

/** A plugin runs only when the verdict before it has been taken, so the caller can wait for that, or stop at it. */
export function* verdictsOf(
  phase: Phase,
  plugins: readonly AdmissionPlugin[],
  request: AdmissionRequest,
  listers: Listers,
): Generator<NonNullable<Verdict>> {
  for (const plugin of plugins) {
    const verdict = plugin[phase]?.(request, listers);
    if (verdict) yield verdict;
  }
  if (phase === "validate" || !request.needsReinvocation || request.isReinvocation) return;
  request.isReinvocation = true;
  yield* verdictsOf(phase, plugins, request, listers);
}
