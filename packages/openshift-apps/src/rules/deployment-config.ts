import type { IPodSpec } from "@kubekinds/core-v1";
import { labelsMatchTemplate, leaveRoomInName, verifyWithZeroOptions } from "@kubekinds/core-v1/internal";
import type { Exemption, RuleContext, Wire } from "@kubekinds/runtime/internal";
import {
  DeploymentStrategy_activeDeadlineSeconds,
  RollingDeploymentStrategyParams_timeoutSeconds,
} from "../../generated/defaults.js";
import type {
  IDeploymentConfig,
  IDeploymentConfigSpec,
  IRecreateDeploymentStrategyParams,
} from "../../generated/types.js";
import { verifyHookContainers } from "./hooks.js";
import { timeoutOf, unusedParams } from "./strategy.js";
import { triggeredImages } from "./triggers.js";

const POD_PATH = ["template", "spec"];

type Spec = Wire<IDeploymentConfigSpec>;

function verifyHooks({ strategy, template }: Spec, context: RuleContext): void {
  const pod = template?.spec;
  if (!strategy || !pod) return;
  for (const field of ["rollingParams", "recreateParams"] as const) {
    const params: Wire<IRecreateDeploymentStrategyParams> | null | undefined = strategy[field];
    if (!params || field === unusedParams(strategy)) continue;
    for (const moment of ["pre", "mid", "post"] as const) {
      const hook = params[moment];
      if (hook) context.within(["strategy", field, moment], hook, () => verifyHookContainers(hook, context, pod));
    }
  }
}

function verifyReadyTime({ minReadySeconds, strategy }: Spec, context: RuleContext): void {
  if (!minReadySeconds) return;
  const timeout = timeoutOf(strategy ?? {}) ?? RollingDeploymentStrategyParams_timeoutSeconds;
  const deadline = strategy?.activeDeadlineSeconds ?? DeploymentStrategy_activeDeadlineSeconds;
  if (timeout > 0 && minReadySeconds >= timeout) {
    context.invalid(
      "minReadySeconds",
      minReadySeconds,
      `be below the strategy's timeout (${context.show(timeout)})`,
      "range",
    );
  } else if (minReadySeconds >= deadline) {
    context.invalid(
      "minReadySeconds",
      minReadySeconds,
      `be below activeDeadlineSeconds (${context.show(deadline)})`,
      "range",
    );
  }
}

function verifyDeployerClaims({ strategy, template }: Spec, context: RuleContext): void {
  const used = strategy?.resources?.claims;
  if (!used || !template) return;
  const declared = new Set(template.spec?.resourceClaims?.map(({ name }) => name));
  for (const [index, { name }] of used.entries()) {
    if (!name || declared.has(name)) continue;
    context.invalid(
      ["strategy", "resources", "claims", index, "name"],
      name,
      "name one of the template's resourceClaims",
    );
  }
}

function verifyPod(pod: Wire<IPodSpec>, context: RuleContext): void {
  verifyWithZeroOptions(pod, context, "OpenShift");
  // The option AllowUserNamespacesHostNetworkSupport is false too. Argo never sees the two fields.
  if (pod.hostUsers === false && pod.hostNetwork) context.forbidden("hostNetwork", "when hostUsers is false");
}

export function checkDeploymentConfigSpec(spec: Spec, context: RuleContext): void {
  if (spec.template?.spec) context.within(POD_PATH, spec.template.spec, verifyPod);
  labelsMatchTemplate(spec, context);
  verifyHooks(spec, context);
  verifyReadyTime(spec, context);
  verifyDeployerClaims(spec, context);
}

export function exemptDeploymentConfigSpec(spec: Spec): Exemption[] {
  const exemptions = triggeredImages(spec);
  // The option AllowOnlyRecursiveSELinuxChangePolicy is false for OpenShift, but not for the cluster that runs the pods.
  if (spec.template?.spec?.securityContext?.seLinuxChangePolicy === "MountOption")
    exemptions.push({ path: "template.spec.securityContext.seLinuxChangePolicy", isDeferred: true });
  return exemptions;
}

/** Each rollout is named NAME-VERSION, and that is the value of a label on its pods. */
export function checkDeploymentConfig(config: Wire<IDeploymentConfig>, context: RuleContext): void {
  leaveRoomInName(config, context, 63 - "-1".length, "a version in the label deployment");
}
