// The plugins that judge a pod, in the server's order: LimitRanger, PodSecurity, ResourceQuota.
import type { CheckOptions } from "@kubekinds/runtime";
import { toPlain } from "@kubekinds/runtime/internal";
import { podOutOfBounds } from "./limit-bounds.js";
import { faultsOfDefaults, fillDefaults } from "./limit-defaults.js";
import type { NamespaceRules } from "./namespace-rules.js";
import { containersOf, type Objection, type Pod } from "./pod.js";
import { violationsOf } from "./pod-security/standard.js";
import { overQuota } from "./resource-quota.js";

export interface PodVerdict {
  refusals: Objection[];
  warnings: Objection[];
}

export interface Server {
  release: number;
  options: CheckOptions;
}

function imagesOf(pod: Pod): string {
  return containersOf(pod)
    .map(([{ image }]) => image)
    .join(" ");
}

export function admitPodSecurity(pod: Pod, { enforce, warn }: NamespaceRules, { release }: Server): PodVerdict {
  const refusals = violationsOf(pod, enforce, release);
  const refused = new Set(refusals.map(({ path }) => path.join()));
  return { refusals, warnings: violationsOf(pod, warn, release).filter(({ path }) => !refused.has(path.join())) };
}

export function admitNewPod(pod: Pod, rules: NamespaceRules, server: Server): PodVerdict {
  const filled = rules.limitRanges.length > 0 ? (toPlain(pod) as Pod) : pod;
  const fillings = fillDefaults(filled, rules.limitRanges);
  const { refusals, warnings } = admitPodSecurity(pod, rules, server);
  return {
    refusals: [
      ...faultsOfDefaults(pod, filled, fillings, server.options),
      ...podOutOfBounds(filled, rules.limitRanges.flat()),
      ...refusals,
      ...overQuota(filled, rules.quotas),
    ],
    warnings,
  };
}

/** Only Pod Security looks at a Pod again, and only if an image changes (isSignificantPodUpdate). */
export function admitChangedPod(pod: Pod, previous: Pod, rules: NamespaceRules, server: Server): PodVerdict {
  return imagesOf(pod) === imagesOf(previous) ? { refusals: [], warnings: [] } : admitPodSecurity(pod, rules, server);
}
