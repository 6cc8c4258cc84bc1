// What an object takes of a ResourceQuota, after the evaluators in pkg/quota/v1.
import type { IService } from "@kubekinds/core-v1";
import type { Kind } from "@kubekinds/runtime";
import type { Fields, QuantityValue } from "@kubekinds/runtime/internal";
import type { KindWithFacts } from "@kubekinds/runtime/internal/updates";
import { mapAt, objectsAt, textAt } from "../field-patterns.js";
import { groupOf } from "../store/identity.js";
import { amountsOf, podAmountsOf, type Side } from "./amounts.js";
import { CLAIM, containersOf, type Pod } from "./pods.js";
import { storageClassOf } from "./volumes.js";

/** An amount, and a quantity with the sort of suffix that it is written with. */
export type Usage = [amount: bigint, like?: QuantityValue | undefined];
/** Undefined for an entry of `hard` that does not count objects of the kind. */
type Evaluator = (entry: string, object: Fields) => Usage | undefined;

const ONE = 1000n;
/** These are counted under their bare names too. */
const BARE_COUNTS =
  /^(?:pods|services|persistentvolumeclaims|configmaps|secrets|replicationcontrollers|resourcequotas)$/;

/** What an entry of `hard` counts of a pod. A bare name stands for the requests. */
export function countedBy(entry: string): [side: Side, name: string] | undefined {
  if (/^(?:cpu|memory|ephemeral-storage|hugepages-.+)$/.test(entry)) return ["requests", entry];
  const [, side, name] = /^(requests|limits)\.(.+)$/.exec(entry) ?? [];
  const names =
    side === "limits" ? /^(?:cpu|memory|ephemeral-storage)$/ : /^(?:cpu|memory|ephemeral-storage)$|^hugepages-|\//;
  return name && names.test(name) ? [side as Side, name] : undefined;
}

function ofPod(entry: string, pod: Pod): Usage | undefined {
  const [side, name] = countedBy(entry) ?? [];
  if (!side || !name) return undefined;
  const own = podAmountsOf(pod, side).get(name);
  const overhead = side === "requests" || own ? amountsOf(pod.spec?.overhead).get(name) : undefined;
  const stated = [
    pod.spec ?? {},
    ...containersOf(pod, ["containers", "initContainers"]).map(([container]) => container),
  ];
  const like = stated.map(({ resources }) => resources?.[side]?.[name]).find((quantity) => quantity !== undefined);
  return [(own ?? 0n) + (overhead ?? 0n), like ?? pod.spec?.overhead?.[name]];
}

function ofService(entry: string, { spec }: Partial<IService>): Usage | undefined {
  const isBalanced = spec?.type === "LoadBalancer";
  if (entry === "services.loadbalancers") return [isBalanced ? ONE : 0n];
  if (entry !== "services.nodeports") return undefined;
  const ports = isBalanced || spec?.type === "NodePort" ? (spec.ports ?? []) : [];
  const isOptional = isBalanced && spec.allocateLoadBalancerNodePorts === false;
  return [BigInt(ports.filter(({ nodePort }) => nodePort || !isOptional).length) * ONE];
}

function ofClaim(entry: string, claim: Fields): Usage | undefined {
  const [, ofClass, counted] =
    /^(?:(.+)\.storageclass\.storage\.k8s\.io\/)?(requests\.storage|persistentvolumeclaims)$/.exec(entry) ?? [];
  if (!counted) return undefined;
  if (ofClass && ofClass !== storageClassOf(claim)) return [0n];
  if (counted === "persistentvolumeclaims") return [ONE];
  // A claim that is being shrunk still takes what it has been given.
  const [asked, given] = [
    mapAt(claim, "spec", "resources", "requests"),
    mapAt(claim, "status", "allocatedResources"),
  ].map((sizes): Usage => [(((amountsOf(sizes).get("storage") ?? 0n) + ONE - 1n) / ONE) * ONE, sizes.storage]) as [
    Usage,
    Usage,
  ];
  return given[0] > asked[0] ? given : asked;
}

/** Of alternatives, the most that each class may have to give. A request for all devices counts as the most there can be. */
function ofDeviceClaim(entry: string, claim: Fields): Usage | undefined {
  const [, ofClass] = /^(.+)\.deviceclass\.resource\.k8s\.io\/devices$/.exec(entry) ?? [];
  if (!ofClass) return undefined;
  const counts = objectsAt(claim, "spec.devices.requests.*").map(({ value }) => {
    const choices = (value.firstAvailable ?? [value.exactly ?? value]) as Fields[];
    const own = choices.filter(({ deviceClassName }) => deviceClassName === ofClass);
    return Math.max(0, ...own.map(({ allocationMode, count }) => (allocationMode === "All" ? 32 : Number(count ?? 0))));
  });
  return [BigInt(counts.reduce((sum, count) => sum + count, 0)) * ONE];
}

const EVALUATORS: ReadonlyMap<string, Evaluator> = /*#__PURE__*/ new Map<string, Evaluator>([
  ["Pod", ofPod],
  ["Service", ofService],
  [CLAIM, ofClaim],
  ["ResourceClaim.resource.k8s.io", ofDeviceClaim],
]);

export function usageOf(entry: string, groupKind: string, definition: Kind, object: Fields): Usage | undefined {
  const [{ plural }, group] = [definition as KindWithFacts, groupOf(definition.apiVersion)];
  if (entry === `count/${plural}${group && `.${group}`}`) return [ONE];
  const isCount = entry === plural && !group && BARE_COUNTS.test(entry);
  const usage: Usage | undefined = isCount ? [ONE] : EVALUATORS.get(groupKind)?.(entry, object);
  // A pod that has ended takes nothing but its place in etcd.
  const hasEnded = groupKind === "Pod" && /^(?:Succeeded|Failed)$/.test(textAt(object, "status", "phase") ?? "");
  return usage && hasEnded ? [0n] : usage;
}
