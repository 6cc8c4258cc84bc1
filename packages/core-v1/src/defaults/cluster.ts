import { roundResources } from "@kubekinds/apimachinery/internal/updates";
import type { Context, Stored } from "@kubekinds/runtime/internal/updates";
import type { ILimitRangeItem, INamespace, INode, INodeSpec, IResourceQuotaSpec } from "../../generated/types.js";

export function defaultNamespace({ metadata = {} }: Stored<INamespace>): void {
  if (metadata.name) metadata.labels = { ...metadata.labels, "kubernetes.io/metadata.name": metadata.name };
}

export function prepareNamespaceCreate({ spec = {} }: Stored<INamespace>): void {
  const { finalizers = [] } = spec;
  if (!finalizers.includes("kubernetes")) spec.finalizers = [...finalizers, "kubernetes"];
}

/** podCIDR is the first of podCIDRs, and wins where they differ. */
export function defaultNodeSpec(spec: Stored<INodeSpec>): void {
  if (spec.podCIDR && spec.podCIDR !== spec.podCIDRs?.[0]) spec.podCIDRs = [spec.podCIDR];
  spec.podCIDR = spec.podCIDRs?.[0];
}

export function prepareNodeCreate({ spec = {} }: Stored<INode>): void {
  delete spec.configSource;
}

export function defaultLimitRangeItem(item: Stored<ILimitRangeItem>, context: Context): void {
  if (item.type === "Container") {
    item.default = { ...item.max, ...item.default };
    item.defaultRequest = { ...item.min, ...item.default, ...item.defaultRequest };
  }
  roundResources(context, item.max, item.min, item.default, item.defaultRequest, item.maxLimitRequestRatio);
}

export function defaultResourceQuotaSpec({ hard }: Stored<IResourceQuotaSpec>, context: Context): void {
  roundResources(context, hard);
}
