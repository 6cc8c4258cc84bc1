// What a ResourceQuota refuses whatever else runs in its namespace, after the pod evaluator in pkg/quota/v1.
import { selects } from "@kubekinds/apimachinery/internal";
import type { IResourceQuotaSpec, IScopedResourceSelectorRequirement } from "@kubekinds/core-v1";
import type { Wire } from "@kubekinds/runtime/internal";
import { objectsAt } from "../field-patterns.js";
import { qosClassOf } from "../qos-class.js";
import { describeMember } from "../store/identity.js";
import type { Member } from "../store/member.js";
import { amountsOf, podAmountsOf, type Side, showAmount } from "./amounts.js";
import { containersOf, type Objection, type Pod } from "./request.js";

export interface Quota {
  member: Member;
  spec: Wire<IResourceQuotaSpec>;
}

const AFFINITY_TERMS = [
  "requiredDuringSchedulingIgnoredDuringExecution.*",
  "preferredDuringSchedulingIgnoredDuringExecution.*.podAffinityTerm",
];

function statesPodResources({ spec }: Pod): boolean {
  return Object.keys({ ...spec?.resources?.requests, ...spec?.resources?.limits }).length > 0;
}

function hasCrossNamespaceAffinity({ spec }: Pod): boolean {
  return [spec?.affinity?.podAffinity, spec?.affinity?.podAntiAffinity]
    .flatMap((affinity) => AFFINITY_TERMS.flatMap((pattern) => objectsAt(affinity, pattern)))
    .some(({ value }) => value.namespaceSelector || (value.namespaces as unknown[] | undefined)?.length);
}

function isInScope(pod: Pod, { scopeName, operator, values }: Wire<IScopedResourceSelectorRequirement>): boolean {
  switch (scopeName) {
    case "Terminating":
    case "NotTerminating":
      return (pod.spec?.activeDeadlineSeconds != null) === (scopeName === "Terminating");
    case "BestEffort":
    case "NotBestEffort":
      return (qosClassOf(pod) === "BestEffort") === (scopeName === "BestEffort");
    case "CrossNamespacePodAffinity":
      return hasCrossNamespaceAffinity(pod);
    case "PriorityClass": {
      const name = pod.spec?.priorityClassName;
      const requirement = { key: scopeName, operator: operator ?? "Exists", values: values ?? [] };
      return selects({ matchExpressions: [requirement] }, name ? { [scopeName]: name } : {});
    }
    default:
      return false;
  }
}

/** What an entry of `hard` counts of a pod. A bare name stands for the requests. */
function countedBy(entry: string): [side: Side, name: string] | undefined {
  if (/^(?:cpu|memory|ephemeral-storage|hugepages-.+)$/.test(entry)) return ["requests", entry];
  if (/^limits\.(?:cpu|memory|ephemeral-storage)$/.test(entry)) return ["limits", entry.slice("limits.".length)];
  if (entry.startsWith("requests.")) return ["requests", entry.slice("requests.".length)];
}

function objectionsOf(pod: Pod, { member, spec }: Quota): Objection[] {
  const objections: Objection[] = [];
  const overhead = amountsOf(pod.spec?.overhead);
  for (const [entry, hard] of amountsOf(spec.hard)) {
    const [side, name] = countedBy(entry) ?? [];
    if (!side || !name) continue;
    const related = { member, path: ["spec", "hard", entry] };
    // Only CPU and memory have to be stated, and not where the pod states resources for itself.
    const mustBeStated = (name === "cpu" || name === "memory") && !statesPodResources(pod);
    for (const [{ resources }, path] of mustBeStated ? containersOf(pod) : []) {
      if (resources?.[side]?.[name] !== undefined) continue;
      const message = `is required, since ${describeMember(member)} counts ${entry}`;
      objections.push({ path: [...path, "resources", side, name], message, related });
    }
    const own = podAmountsOf(pod, side).get(name);
    const need = (own ?? 0n) + (side === "requests" || own ? (overhead.get(name) ?? 0n) : 0n);
    if (need <= hard) continue;
    const allowed = spec.hard?.[entry] ?? 0;
    const message = `one pod takes ${showAmount(need, allowed)} of ${entry}, but ${describeMember(member)} allows ${allowed} in all`;
    objections.push({ path: ["spec", "containers"], message, related });
  }
  return objections;
}

export function overQuota(pod: Pod, quotas: readonly Quota[]): Objection[] {
  return quotas.flatMap((quota) => {
    const { scopes, scopeSelector } = quota.spec;
    const requirements = [
      ...(scopes ?? []).map((scopeName) => ({ scopeName })),
      ...(scopeSelector?.matchExpressions ?? []),
    ];
    return requirements.every((requirement) => isInScope(pod, requirement)) ? objectionsOf(pod, quota) : [];
  });
}
