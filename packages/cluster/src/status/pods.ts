// The statuses that a kubelet writes: a Pod's and a Node's.
import { dnsSubdomain, legacyIp, onePerFamily, qualifiedName } from "@kubekinds/apimachinery/internal";
import type { IContainerStatus, INodeStatus, IPod, IPodStatus } from "@kubekinds/core-v1";
import { nodeResources } from "@kubekinds/core-v1/internal";
import {
  eachIn,
  inRange,
  maxSize,
  oldValue,
  type RuleContext,
  repeatsIn,
  unique,
  type Wire,
} from "@kubekinds/runtime/internal";

type Status = Wire<IPodStatus>;

const MAX_ID = 2 ** 31 - 1;
const CONTAINER_LISTS = ["containerStatuses", "initContainerStatuses", "ephemeralContainerStatuses"] as const;

function verifyAddresses(status: Status, old: Status, context: RuleContext): void {
  // Where podIP is not the first of podIPs, the server drops the list.
  const isListed = !status.podIP || status.podIP === status.podIPs?.[0]?.ip;
  for (const field of ["podIPs", "hostIPs"] as const) {
    const ips =
      field === "podIPs" && !isListed ? [status.podIP as string] : (status[field] ?? []).map(({ ip }) => ip ?? "");
    // An address that is already stored passes, however it is spelt.
    const stored = new Set(old[field]?.map(({ ip }) => ip));
    for (const [index, ip] of ips.entries()) if (!stored.has(ip)) legacyIp(ip, context, [field, index]);
    onePerFamily(ips, context, field);
    maxSize(ips, context, 2, field);
  }
  const [first] = status.hostIPs ?? [];
  if (first && (first.ip ?? "") !== (status.hostIP ?? ""))
    context.invalid(["hostIPs", 0, "ip"], first.ip, "be the same as hostIP");
}

function verifyUser({ user }: Wire<IContainerStatus>, context: RuleContext, { spec }: Wire<IPod>): void {
  if (!user?.linux) return;
  if (spec?.os?.name === "windows") return void context.forbidden("user.linux", "in a Windows pod");
  for (const field of ["uid", "gid"] as const) inRange(user.linux[field], context, 0, MAX_ID, ["user", "linux", field]);
  for (const [index, group] of user.linux.supplementalGroups?.entries() ?? [])
    inRange(group, context, 0, MAX_ID, ["user", "linux", "supplementalGroups", index]);
}

/** A container that has ended stays so, unless its policy restarts it. */
function verifyEnded(status: Status, old: Status, context: RuleContext, { spec }: Wire<IPod>): void {
  const sidecars = new Set(
    spec?.initContainers?.flatMap(({ name, restartPolicy }) => (restartPolicy === "Always" ? name : [])),
  );
  for (const field of CONTAINER_LISTS) {
    const policy = field === "ephemeralContainerStatuses" ? "Never" : (spec?.restartPolicy ?? "Always");
    const unended = new Set(status[field]?.flatMap(({ name, state }) => (state?.terminated ? [] : (name ?? ""))));
    for (const [index, { name, state }] of old[field]?.entries() ?? []) {
      const isSidecar = field === "initContainerStatuses" && sidecars.has(name ?? "");
      const restarts = isSidecar || policy === "Always" || (policy === "OnFailure" && !!state?.terminated?.exitCode);
      if (state?.terminated && !restarts && unended.has(name ?? ""))
        context.error(
          "forbidden",
          [field, index, "state"],
          "must stay terminated, since the container is not restarted",
        );
    }
  }
}

export function podStatus(status: Status, context: RuleContext, pod: Wire<IPod>): void {
  const old = (oldValue(context) ?? {}) as Status;
  inRange(status.observedGeneration, context, 0, undefined, "observedGeneration");
  eachIn(context, "conditions", status.conditions, ({ type, observedGeneration }) => {
    qualifiedName(type ?? "", context, "type");
    inRange(observedGeneration, context, 0, undefined, "observedGeneration");
  });
  const { nominatedNodeName: node, qosClass } = status;
  if (node && node !== old.nominatedNodeName) dnsSubdomain(node, context, "nominatedNodeName");
  if (qosClass && old.qosClass && qosClass !== old.qosClass)
    context.rule("immutable").invalid("qosClass", qosClass, `stay ${context.show(old.qosClass)}`);
  const claims = new Set(pod.spec?.resourceClaims?.map(({ name }) => name));
  unique(status.resourceClaimStatuses, context, "name", "resourceClaimStatuses");
  eachIn(context, "resourceClaimStatuses", status.resourceClaimStatuses, ({ name, resourceClaimName }) => {
    if (!claims.has(name)) context.invalid("name", name ?? "", "name one of spec.resourceClaims");
    if (resourceClaimName != null) dnsSubdomain(resourceClaimName, context, "resourceClaimName");
  });
  verifyAddresses(status, old, context);
  verifyEnded(status, old, context, pod);
  for (const field of CONTAINER_LISTS) eachIn(context, field, status[field], (each) => verifyUser(each, context, pod));
}

export function nodeStatus(status: Wire<INodeStatus>, context: RuleContext): void {
  nodeResources(status, context);
  for (const [index] of repeatsIn(status.addresses, ({ type, address }) => `${type ?? ""} ${address ?? ""}`))
    context.error("duplicate", ["addresses", index], "has the type and address of an earlier entry");
}
