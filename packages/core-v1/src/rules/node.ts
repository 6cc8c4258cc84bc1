import { legacyCidr, onePerFamily, pathSegment } from "@kubekinds/apimachinery/internal";
import { allowOnly, anyValue, inRange, list, map, maxSize, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IBinding, INode, INodeSpec, INodeStatus, ITaint } from "../../generated/types.js";
import { validateTaint } from "../../generated/validators.js";
import { jsonAnnotation } from "./annotations.js";
import { resourceQuantity } from "./pod/resource-names.js";

interface AvoidedPods {
  preferAvoidPods?: { podSignature?: { podController?: { controller?: boolean } } }[];
}

const FEATURE = /^[A-Z][a-zA-Z\d]*(\/[a-zA-Z][a-zA-Z\d]*)*$/;

function verifyTaints(taints: Wire<ITaint>[], report: Report): void {
  const seen = new Set<string>();
  taints.forEach(({ key, effect }, index) => {
    if (key && seen.has(`${effect} ${key}`))
      report.error("duplicate", ["taints", index], "has the key and effect of an earlier taint");
    seen.add(`${effect} ${key}`);
  });
}

export function checkNodeSpec({ podCIDR, podCIDRs, taints }: Wire<INodeSpec>, report: Report): void {
  if (taints) verifyTaints(taints, report);
  // Where the two fields disagree, the server drops the list.
  if (podCIDR && podCIDR !== podCIDRs?.[0]) legacyCidr(podCIDR, report, "podCIDR");
  else if (podCIDRs) {
    for (const [index, cidr] of podCIDRs.entries()) legacyCidr(cidr, report, ["podCIDRs", index]);
    onePerFamily(podCIDRs, report, "podCIDRs");
    maxSize(podCIDRs, report, 2, "podCIDRs");
  }
}

/** Unlike other kinds, a Node keeps the status that it is created with. */
function verifyStatus(status: Wire<INodeStatus>, report: Report): void {
  for (const field of ["capacity", "allocatable"] as const) {
    for (const [name, quantity] of Object.entries(status[field] ?? {}))
      resourceQuantity(name, quantity, report, [field, name]);
  }
  inRange(status.nodeInfo?.swap?.capacity, report, 1, undefined, "nodeInfo.swap.capacity");
  if (report.release < 36) return;
  status.declaredFeatures?.forEach((feature, index, features) => {
    if (feature.length > 253 || !FEATURE.test(feature))
      report.invalid(["declaredFeatures", index], feature, 'be a name such as "MyFeature" or "MyFeature/part"');
    else if (feature <= (features[index - 1] ?? ""))
      report.invalid(["declaredFeatures", index], feature, "sort after the entry before it");
  });
}

function taintList(value: unknown, report: Report): void {
  if (list(value, report, validateTaint)) verifyTaints(value as Wire<ITaint>[], report);
}

function avoidedPods(value: unknown, report: Report): void {
  if (!map(value, report, anyValue, null)) return;
  for (const { podSignature } of (value as AvoidedPods).preferAvoidPods ?? [])
    if (podSignature?.podController?.controller !== true) report.required("podSignature.podController.controller");
}

export function checkNode(node: Wire<INode>, report: Report): void {
  jsonAnnotation(node, report, "scheduler.alpha.kubernetes.io/taints", taintList, "a list of valid taints");
  jsonAnnotation(
    node,
    report,
    "scheduler.alpha.kubernetes.io/preferAvoidPods",
    avoidedPods,
    "the signatures of pods' controllers",
  );
  if (node.status) report.within("status", node.status, verifyStatus);
}

export function checkBinding({ metadata, target }: Wire<IBinding>, report: Report): void {
  if (metadata?.name) pathSegment(metadata.name, report, "metadata.name");
  else report.required("metadata.name", "to name the Pod");
  if (target?.kind) allowOnly(target.kind, report, ["Node"], "target.kind");
  if (target && !target.name) report.required("target.name");
}
