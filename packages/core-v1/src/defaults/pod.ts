import { roundResources } from "@kubekinds/apimachinery/internal/updates";
import type { Context, Stored } from "@kubekinds/runtime/internal/updates";
import type { IPod, IPodSpec, IReplicationController } from "../../generated/types.js";
import { dropGatedParts } from "./gated-fields.js";
import { setPodResources } from "./pod-resources.js";

/** They stood for init containers before there was a field, and the server now removes them. */
const INIT_CONTAINER_ANNOTATION = /^pod\.(alpha|beta)\.kubernetes\.io\/init-container(s|-statuses)$/;

export function defaultPodSpec(spec: Stored<IPodSpec>, context: Context): void {
  spec.serviceAccountName ??= spec.serviceAccount;
  spec.serviceAccount = spec.serviceAccountName;
  roundResources(context, spec.overhead);
  dropGatedParts(spec, context);
}

/** The defaults that a Pod gets and a template does not. */
export function defaultPod({ metadata: { annotations = {} } = {}, spec = {} }: Stored<IPod>, context: Context): void {
  if (Number(spec.terminationGracePeriodSeconds) < 0) spec.terminationGracePeriodSeconds = 1;
  for (const { resources = {}, ports = [] } of [...(spec.containers ?? []), ...(spec.initContainers ?? [])]) {
    if (resources.limits) resources.requests = { ...resources.limits, ...resources.requests };
    if (spec.hostNetwork) for (const port of ports) port.hostPort ??= port.containerPort;
  }
  setPodResources(spec, context);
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
