// Argo Rollouts and OpenShift check a pod template with Kubernetes' own code, but pass it a PodValidationOptions in
// which every option that concerns this file is false. Kubernetes loosens its checks through those options, so both
// refuse what a newer cluster accepts. Each rule here names its option, and runs only where the cluster is looser.

import {
  eachIn,
  errorsOf,
  MatchLabelKeysInPodTopologySpreadSelectorMerge,
  type Path,
  PodLifecycleSleepActionAllowZero,
  RelaxedDNSSearchValidation,
  RelaxedEnvironmentVariableValidation,
  type RuleContext,
  relay,
  TaintTolerationComparisonOperators,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IVolume } from "../../../generated/types.js";
import { validatePodSpec } from "../../../generated/validators.js";
import { verifySidecarPolicy } from "./containers.js";
import { STRICT_ENV_NAME } from "./env.js";
import type { AnyContainer, Spec } from "./parts.js";
import { HOOKS } from "./probes.js";

/** The API server drops the fields of these gates before it checks a pod. The two projects drop nothing. */
const NOTHING_DROPPED = {
  ClusterTrustBundleProjection: true,
  ContainerStopSignals: true,
  EnvFiles: true,
  HostnameOverride: true,
  ImageVolume: true,
};

/** AllowRelaxedEnvironmentVariableValidation */
function refuseEnvName(name: string, context: RuleContext, path: Path, stricter: string): void {
  // The cluster refuses a name with any other character.
  if (/^[ -<>-~]+$/.test(name) && context.enabled(RelaxedEnvironmentVariableValidation))
    context.invalid(path, name, `be letters, digits, "-", "_" and ".", with no leading digit, ${stricter}`);
}

/** AllowPodLifecycleSleepActionZeroValue */
function verifySleeps({ lifecycle }: AnyContainer, context: RuleContext, stricter: string): void {
  for (const hook of HOOKS) {
    const sleep = lifecycle?.[hook]?.sleep;
    if (sleep && !sleep.seconds && context.enabled(PodLifecycleSleepActionAllowZero))
      context.invalid(["lifecycle", hook, "sleep"], 0, `last at least a second ${stricter}`, "range");
  }
}

/** AllowRelaxedDNSSearchValidation */
function verifySearchDomains({ dnsConfig }: Spec, context: RuleContext, stricter: string): void {
  dnsConfig?.searches?.forEach((domain, index) => {
    if ((domain === "." || domain.includes("_")) && context.enabled(RelaxedDNSSearchValidation))
      context.invalid(["dnsConfig", "searches", index], domain, `be a domain with no "_" ${stricter}`);
  });
}

/** AllowMatchLabelKeysInPodTopologySpreadSelectorMerge */
function verifySpreadKeys({ topologySpreadConstraints }: Spec, context: RuleContext, stricter: string): void {
  topologySpreadConstraints?.forEach(({ labelSelector, matchLabelKeys }, index) => {
    if (!matchLabelKeys || !context.enabled(MatchLabelKeysInPodTopologySpreadSelectorMerge)) return;
    const selected = new Set<unknown>(Object.keys(labelSelector?.matchLabels ?? {}));
    for (const { key } of labelSelector?.matchExpressions ?? []) selected.add(key);
    for (const [position, key] of matchLabelKeys.entries()) {
      const path: Path = ["topologySpreadConstraints", index, "matchLabelKeys", position];
      if (selected.has(key)) context.invalid(path, key, `not also be in labelSelector ${stricter}`, "duplicate");
    }
  });
}

/** AllowTaintTolerationComparisonOperators */
function verifyTolerations({ tolerations }: Spec, context: RuleContext, stricter: string): void {
  tolerations?.forEach(({ operator }, index) => {
    if ((operator === "Gt" || operator === "Lt") && context.enabled(TaintTolerationComparisonOperators))
      context.invalid(["tolerations", index, "operator"], operator, `be "Equal" or "Exists" ${stricter}`, "enum");
  });
}

/** Tells whether the container has a field that the cluster may drop. */
function verifyContainer(container: AnyContainer, context: RuleContext, isInit: boolean, stricter: string): boolean {
  let mayDropFields = false;
  for (const key in container) {
    switch (key) {
      case "env":
        container.env?.forEach(({ name, valueFrom }, index) => {
          if (name && !STRICT_ENV_NAME.test(name)) refuseEnvName(name, context, [key, index, "name"], stricter);
          if (valueFrom?.fileKeyRef) mayDropFields = true;
        });
        break;
      case "envFrom":
        container.envFrom?.forEach(({ prefix }, index) => {
          if (prefix && !STRICT_ENV_NAME.test(prefix)) refuseEnvName(prefix, context, [key, index, "prefix"], stricter);
        });
        break;
      case "lifecycle":
        verifySleeps(container, context, stricter);
        if (container.lifecycle?.stopSignal != null) mayDropFields = true;
        break;
      // AllowContainerRestartPolicyRules. Before 1.34, the cluster makes the same demand.
      case "restartPolicy":
        if (context.release >= 34) verifySidecarPolicy(container, context, isInit, stricter);
        break;
      // AllowSidecarResizePolicy
      case "resizePolicy":
        if (isInit && container.resizePolicy?.length) context.forbidden(key, `in an init container ${stricter}`);
    }
  }
  return mayDropFields;
}

function isDroppable({ image, projected }: Wire<IVolume>): boolean {
  return !!(image || projected?.sources?.some(({ clusterTrustBundle }) => clusterTrustBundle));
}

/** `project` is the name of the one that checks. */
export function verifyWithZeroOptions(spec: Spec, context: RuleContext, project: string): void {
  const stricter = `for ${project}, which is stricter than Kubernetes`;
  let mayDropFields = false;
  for (const key in spec) {
    if (key === "containers" || key === "initContainers") {
      eachIn(context, key, spec[key], (container) => {
        if (verifyContainer(container, context, key === "initContainers", stricter)) mayDropFields = true;
      });
    } else if (key === "dnsConfig") verifySearchDomains(spec, context, stricter);
    else if (key === "topologySpreadConstraints") verifySpreadKeys(spec, context, stricter);
    else if (key === "tolerations") verifyTolerations(spec, context, stricter);
    else if (key === "hostnameOverride" || (key === "volumes" && spec.volumes?.some(isDroppable))) mayDropFields = true;
  }
  if (!mayDropFields) return;
  for (const issue of errorsOf(spec, context, validatePodSpec, NOTHING_DROPPED)) relay(context, issue);
}
