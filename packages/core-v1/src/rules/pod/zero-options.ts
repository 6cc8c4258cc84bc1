// Argo Rollouts and OpenShift check a pod template with Kubernetes' own code, but pass it a PodValidationOptions in
// which every option that concerns this file is false. Kubernetes loosens its checks through those options, so both
// refuse what a newer cluster accepts. Each rule here names its option, and runs only where the cluster is looser.
import {
  errorsOf,
  MatchLabelKeysInPodTopologySpreadSelectorMerge,
  type Path,
  PodLifecycleSleepActionAllowZero,
  RelaxedDNSSearchValidation,
  RelaxedEnvironmentVariableValidation,
  type RuleContext,
  TaintTolerationComparisonOperators,
} from "@kubekinds/runtime/internal";
import { validatePodSpec } from "../../../generated/validators.js";
import { verifySidecarPolicy } from "./containers.js";
import { STRICT_ENV_NAME } from "./env.js";
import { type AnyContainer, eachContainer, type Spec } from "./parts.js";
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
function verifyEnvNames({ env, envFrom }: AnyContainer, context: RuleContext, stricter: string): void {
  if (!context.enabled(RelaxedEnvironmentVariableValidation)) return;
  const verify = (name: string | null | undefined, list: string, index: number, field: string): void => {
    // The cluster refuses a name with any other character.
    if (name && !STRICT_ENV_NAME.test(name) && /^[ -<>-~]+$/.test(name))
      context.invalid(
        [list, index, field],
        name,
        `be letters, digits, "-", "_" and ".", with no leading digit, ${stricter}`,
      );
  };
  for (const [index, { name }] of env?.entries() ?? []) verify(name, "env", index, "name");
  for (const [index, { prefix }] of envFrom?.entries() ?? []) verify(prefix, "envFrom", index, "prefix");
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

function hasDroppableField({ env, lifecycle }: AnyContainer): boolean {
  return lifecycle?.stopSignal != null || !!env?.some(({ valueFrom }) => valueFrom?.fileKeyRef);
}

/** `project` is the name of the one that checks. */
export function verifyWithZeroOptions(spec: Spec, context: RuleContext, project: string): void {
  const stricter = `for ${project}, which is stricter than Kubernetes`;
  let mayDropFields =
    spec.hostnameOverride != null ||
    spec.volumes?.some(
      ({ image, projected }) => image || projected?.sources?.some((source) => source.clusterTrustBundle),
    );
  eachContainer(spec, context, (container, list) => {
    const isInit = list === "initContainers";
    mayDropFields ||= hasDroppableField(container);
    verifyEnvNames(container, context, stricter);
    verifySleeps(container, context, stricter);
    // AllowContainerRestartPolicyRules. Before 1.34, the cluster makes the same demand.
    if (context.release >= 34) verifySidecarPolicy(container, context, isInit, stricter);
    // AllowSidecarResizePolicy
    if (isInit && container.resizePolicy?.length) context.forbidden("resizePolicy", `in an init container ${stricter}`);
  });
  verifySearchDomains(spec, context, stricter);
  verifySpreadKeys(spec, context, stricter);
  verifyTolerations(spec, context, stricter);
  if (!mayDropFields) return;
  for (const { code, path, message } of errorsOf(spec, context, validatePodSpec, NOTHING_DROPPED))
    context.error(code, path, message);
}
