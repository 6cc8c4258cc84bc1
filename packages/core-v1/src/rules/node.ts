import { legacyCidr, onePerFamily, pathSegment } from "@kubekinds/apimachinery/internal";
import {
  allowOnly,
  anyValue,
  inRange,
  list,
  map,
  maxSize,
  NodeDeclaredFeatures,
  type Report,
  type RuleContext,
  repeatsIn,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IBinding, INode, INodeSpec, INodeStatus, ITaint } from "../../generated/types.js";
import { validateTaint } from "../../generated/validators.js";
import { jsonAnnotation } from "./annotations.js";
import { resourceQuantity } from "./pod/resource-names.js";

interface AvoidedPods {
  preferAvoidPods?: { podSignature?: { podController?: { controller?: boolean } } }[];
}

const FEATURE = /^[A-Z][a-zA-Z\d]*(\/[a-zA-Z][a-zA-Z\d]*)*$/;

function verifyTaints(taints: Wire<ITaint>[], context: RuleContext): void {
  for (const [index, { key }] of repeatsIn(taints, ({ key, effect }) => `${effect} ${key}`))
    if (key) context.error("duplicate", ["taints", index], "has the key and effect of an earlier taint");
}

export function checkNodeSpec({ podCIDR, podCIDRs, taints }: Wire<INodeSpec>, context: RuleContext): void {
  if (taints) verifyTaints(taints, context);
  // Where podCIDR is not the first of podCIDRs, `Convert_v1_NodeSpec_To_core_NodeSpec` drops the list.
  if (podCIDR && podCIDR !== podCIDRs?.[0]) legacyCidr(podCIDR, context, "podCIDR");
  else if (podCIDRs) {
    for (const [index, cidr] of podCIDRs.entries()) legacyCidr(cidr, context, ["podCIDRs", index]);
    onePerFamily(podCIDRs, context, "podCIDRs");
    maxSize(podCIDRs, context, 2, "podCIDRs");
  }
}

/** Unlike other kinds, a Node keeps the status that it is created with. */
export function nodeResources(status: Wire<INodeStatus>, context: RuleContext): void {
  for (const field of ["capacity", "allocatable"] as const) {
    for (const [name, quantity] of Object.entries(status[field] ?? {}))
      resourceQuantity(name, quantity, context, [field, name]);
  }
  inRange(status.nodeInfo?.swap?.capacity, context, 1, undefined, "nodeInfo.swap.capacity");
  if (!context.enabled(NodeDeclaredFeatures)) return;
  status.declaredFeatures?.forEach((feature, index, features) => {
    if (feature.length > 253 || !FEATURE.test(feature))
      context.invalid(["declaredFeatures", index], feature, 'be a name such as "MyFeature" or "MyFeature/part"');
    else if (feature <= (features[index - 1] ?? ""))
      context.invalid(["declaredFeatures", index], feature, "sort after the entry before it");
  });
}

function validateTaints(value: unknown, report: Report): void {
  if (list(value, report, validateTaint)) verifyTaints(value as Wire<ITaint>[], report);
}

function validateAvoidPods(value: unknown, report: Report): void {
  if (!map(value, report, anyValue, null)) return;
  for (const { podSignature } of (value as AvoidedPods).preferAvoidPods ?? [])
    if (podSignature?.podController?.controller !== true) report.required("podSignature.podController.controller");
}

export function checkNode(node: Wire<INode>, context: RuleContext): void {
  jsonAnnotation(node, context, "scheduler.alpha.kubernetes.io/taints", validateTaints, "a list of valid taints");
  jsonAnnotation(
    node,
    context,
    "scheduler.alpha.kubernetes.io/preferAvoidPods",
    validateAvoidPods,
    "the signatures of pods' controllers",
  );
  if (node.status) context.within("status", node.status, nodeResources);
}

export function checkBinding({ metadata, target }: Wire<IBinding>, context: RuleContext): void {
  if (metadata?.name) pathSegment(metadata.name, context, "metadata.name");
  else context.required("metadata.name", "to name the Pod");
  if (target?.kind) allowOnly(target.kind, context, ["Node"], "target.kind");
  if (target && !target.name) context.required("target.name");
}
