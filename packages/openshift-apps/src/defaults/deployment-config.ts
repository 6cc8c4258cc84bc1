// After pkg/apps/apis/apps/v1 and the registry's strategy in openshift-apiserver.
import { isEmpty } from "@kubekinds/core-v1/internal/updates";
import type { Stored } from "@kubekinds/runtime/internal/updates";
import type {
  IDeploymentConfig,
  IDeploymentConfigSpec,
  IDeploymentStrategy,
  IRollingDeploymentStrategyParams,
} from "../../generated/types.js";

export function defaultDeploymentConfig({ metadata, spec }: Stored<IDeploymentConfig>): void {
  for (const { imageChangeParams: { from } = {} } of spec?.triggers ?? []) {
    if (!from) continue;
    from.namespace ??= metadata?.namespace;
    // The older names for an image stream mean its tag "latest".
    const isStream = from.kind === "ImageStream" || from.kind === "ImageRepository";
    if (isStream && !from.name?.includes(":")) from.name = `${from.name ?? ""}:latest`;
    if (isStream || !from.kind) from.kind = "ImageStreamTag";
  }
}

export function defaultDeploymentConfigSpec(spec: Stored<IDeploymentConfigSpec>): void {
  const { template, strategy: { recreateParams, rollingParams } = {} } = spec;
  if (isEmpty(spec.selector)) spec.selector = { ...template?.metadata?.labels };
  const [container, ...others] = template?.spec?.containers ?? [];
  if (!container || others.length > 0) return;
  for (const hook of [
    recreateParams?.pre,
    recreateParams?.mid,
    recreateParams?.post,
    rollingParams?.pre,
    rollingParams?.post,
  ]) {
    for (const step of [hook?.execNewPod ?? {}, ...(hook?.tagImages ?? [])]) step.containerName ||= container.name;
  }
}

export function defaultDeploymentStrategy(strategy: Stored<IDeploymentStrategy>): void {
  if (strategy.type === "Rolling") strategy.rollingParams ??= {};
  if (strategy.type === "Recreate") strategy.recreateParams ??= {};
}

/** One that is left out is 0 beside another that lets the rollout move, and 25% otherwise. */
export function defaultRollingDeploymentStrategyParams(params: Stored<IRollingDeploymentStrategyParams>): void {
  const besides = (other?: number | string): number | string => (other && other !== "0%" ? 0 : "25%");
  const { maxSurge, maxUnavailable } = params;
  params.maxSurge ??= besides(maxUnavailable);
  params.maxUnavailable ??= besides(maxSurge);
}

export function prepareDeploymentConfigCreate({ spec = {} }: Stored<IDeploymentConfig>): void {
  spec.revisionHistoryLimit ??= 10;
  for (const { imageChangeParams } of spec.triggers ?? []) delete imageChangeParams?.lastTriggeredImage;
}
