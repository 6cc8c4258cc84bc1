import { decodeQuantity, roundResources } from "@kubekinds/apimachinery/internal/updates";
import { isHugePages, isPodResource, peakNeeds } from "@kubekinds/core-v1/internal";
import {
  ContainerRestartRules,
  ContainerStopSignals,
  formatQuantity,
  ImageVolume,
  PodLevelResources,
  parseQuantity,
  RESOURCE_DECIMALS,
} from "@kubekinds/runtime/internal";
import type { Context, Stored } from "@kubekinds/runtime/internal/updates";
import type { IPod, IPodSpec, IReplicationController, ISecurityContext } from "../../generated/types.js";

/** They stood for init containers before there was a field, and the server now removes them. */
const INIT_CONTAINER_ANNOTATION = /^pod\.(alpha|beta)\.kubernetes\.io\/init-container(s|-statuses)$/;

export function defaultPodSpec(spec: Stored<IPodSpec>, context: Context): void {
  const account = spec.serviceAccountName ?? spec.serviceAccount;
  if (account) spec.serviceAccount = spec.serviceAccountName = account;
  roundResources(context, spec.overhead);
  if (!context.beforeStrategy) dropGatedParts(spec, context);
}

/** The defaults that a Pod gets and a template does not. */
export function defaultPod({ metadata: { annotations = {} } = {}, spec = {} }: Stored<IPod>, context: Context): void {
  if (Number(spec.terminationGracePeriodSeconds) < 0) spec.terminationGracePeriodSeconds = 1;
  for (const { resources = {}, ports = [] } of [...(spec.containers ?? []), ...(spec.initContainers ?? [])]) {
    if (resources.limits) resources.requests = { ...resources.limits, ...resources.requests };
    if (spec.hostNetwork) for (const port of ports) port.hostPort ??= port.containerPort;
  }
  if (context.enabled(PodLevelResources)) setPodResources(spec, context);
  for (const key of Object.keys(annotations)) if (INIT_CONTAINER_ANNOTATION.test(key)) delete annotations[key];
}

export function isEmpty(map: object | undefined): boolean {
  return Object.keys(map ?? {}).length === 0;
}

export function defaultReplicationController({ metadata = {}, spec = {} }: Stored<IReplicationController>): void {
  const labels = spec.template?.metadata?.labels;
  if (isEmpty(spec.selector)) spec.selector = { ...labels };
  if (isEmpty(metadata.labels)) metadata.labels = { ...labels };
}

// The feature gates that do more to a pod than drop one field, after dropDisabledFields in pkg/api/pod.

function dropGatedParts(spec: Stored<IPodSpec>, context: Context): void {
  const { containers = [], initContainers = [], ephemeralContainers = [], volumes = [] } = spec;
  const imageVolumes = context.enabled(ImageVolume) ? [] : volumes.filter(({ image }) => image);
  const droppedNames = new Set(imageVolumes.map(({ name }) => name));
  if (droppedNames.size > 0) spec.volumes = volumes.filter(({ image }) => !image);
  // Before 1.34, the restart policies that the gate is for are refused instead.
  const dropsRestartPolicy = context.release >= 34 && !context.enabled(ContainerRestartRules);
  const sidecars = new Set(initContainers.filter(({ restartPolicy }) => restartPolicy === "Always"));

  for (const container of [...containers, ...initContainers, ...ephemeralContainers]) {
    const { lifecycle = {}, volumeMounts } = container;
    if (volumeMounts) container.volumeMounts = volumeMounts.filter(({ name }) => !droppedNames.has(name));
    if (dropsRestartPolicy && !sidecars.has(container)) delete container.restartPolicy;
    if (Object.keys(lifecycle).join() === "stopSignal" && !context.enabled(ContainerStopSignals))
      delete container.lifecycle;
  }
}

/** Its gate resets procMount instead of dropping it. */
export function defaultSecurityContext(
  security: Stored<ISecurityContext>,
  _: Context,
  gated: Stored<ISecurityContext>,
): void {
  if (gated.procMount !== undefined) security.procMount = "Default";
}

/** What the containers need together. A sum is spelt like the first amount in it that is not zero. */
function totals(spec: Stored<IPodSpec>, side: "limits" | "requests", context: Context): [string, string][] {
  const containers = [...(spec.containers ?? []), ...(spec.initContainers ?? [])];
  const needs = peakNeeds(spec, ({ resources }) => resources?.[side]);
  const names = new Set(containers.flatMap(({ resources }) => Object.keys(resources?.[side] ?? {})));
  return [...names].filter(isPodResource).map((name) => {
    const amounts = containers.map(({ resources }) => parseQuantity(resources?.[side]?.[name] ?? 0));
    const format = amounts.find(({ digits }) => digits !== 0n)?.format ?? "DecimalSI";
    const total = formatQuantity({ digits: needs.get(name) ?? 0n, exponent: -RESOURCE_DECIMALS, format });
    return [name, decodeQuantity(total, context)];
  });
}

/** The resources of a whole Pod follow from its containers', as in defaultHugePagePodLimits and defaultPodRequests. */
function setPodResources(spec: Stored<IPodSpec>, context: Context): void {
  const { resources } = spec;
  const [limits, requests] = [{ ...resources?.limits }, { ...resources?.requests }];
  if (!resources || Object.keys({ ...limits, ...requests }).length === 0) return;
  for (const [name, total] of totals(spec, "limits", context)) {
    if (isHugePages(name) && !(name in requests)) limits[name] ??= total;
  }
  if (Object.keys(limits).length === 0) return;
  for (const [name, total] of totals(spec, "requests", context)) if (!isHugePages(name)) requests[name] ??= total;
  for (const [name, limit] of Object.entries(limits)) if (isPodResource(name)) requests[name] ??= limit;
  Object.assign(resources, { limits, requests });
}
