import { legacyCidr, onePerFamily, pathSegment } from "@kubekinds/apimachinery/internal";
import type { Report } from "@kubekinds/runtime/internal";
import {
  allowOnly,
  anyValue,
  inRange,
  list,
  map,
  maxSize,
  type RuleContext,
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
  const seen = new Set<string>();
  taints.forEach(({ key, effect }, index) => {
    if (key && seen.has(`${effect} ${key}`))
      context.error("duplicate", ["taints", index], "has the key and effect of an earlier taint");
    seen.add(`${effect} ${key}`);
  });
}

export function checkNodeSpec({ podCIDR, podCIDRs, taints }: Wire<INodeSpec>, context: RuleContext): void {
  if (taints) verifyTaints(taints, context);
  // Where the two fields disagree, the server drops the list.
  if (podCIDR && podCIDR !== podCIDRs?.[0]) legacyCidr(podCIDR, context, "podCIDR");
  else if (podCIDRs) {
    for (const [index, cidr] of podCIDRs.entries()) legacyCidr(cidr, context, ["podCIDRs", index]);
    onePerFamily(podCIDRs, context, "podCIDRs");
    maxSize(podCIDRs, context, 2, "podCIDRs");
  }
}

/** Unlike other kinds, a Node keeps the status that it is created with. */
function verifyStatus(status: Wire<INodeStatus>, context: RuleContext): void {
  for (const field of ["capacity", "allocatable"] as const) {
    for (const [name, quantity] of Object.entries(status[field] ?? {}))
      resourceQuantity(name, quantity, context, [field, name]);
  }
  inRange(status.nodeInfo?.swap?.capacity, context, 1, undefined, "nodeInfo.swap.capacity");
  if (context.release < 36) return;
  status.declaredFeatures?.forEach((feature, index, features) => {
    if (feature.length > 253 || !FEATURE.test(feature))
      context.invalid(["declaredFeatures", index], feature, 'be a name such as "MyFeature" or "MyFeature/part"');
    else if (feature <= (features[index - 1] ?? ""))
      context.invalid(["declaredFeatures", index], feature, "sort after the entry before it");
  });
}

function taintList(value: unknown, context: RuleContext): void {
  if (list(value, context as Report, validateTaint)) verifyTaints(value as Wire<ITaint>[], context);
}

function avoidedPods(value: unknown, context: RuleContext): void {
  if (!map(value, context as Report, anyValue, null)) return;
  for (const { podSignature } of (value as AvoidedPods).preferAvoidPods ?? [])
    if (podSignature?.podController?.controller !== true) context.required("podSignature.podController.controller");
}

export function checkNode(node: Wire<INode>, context: RuleContext): void {
  jsonAnnotation(node, context, "scheduler.alpha.kubernetes.io/taints", taintList, "a list of valid taints");
  jsonAnnotation(
    node,
    context,
    "scheduler.alpha.kubernetes.io/preferAvoidPods",
    avoidedPods,
    "the signatures of pods' controllers",
  );
  if (node.status) context.within("status", node.status, verifyStatus);
}

export function checkBinding({ metadata, target }: Wire<IBinding>, context: RuleContext): void {
  if (metadata?.name) pathSegment(metadata.name, context, "metadata.name");
  else context.required("metadata.name", "to name the Pod");
  if (target?.kind) allowOnly(target.kind, context, ["Node"], "target.kind");
  if (target && !target.name) context.required("target.name");
}
