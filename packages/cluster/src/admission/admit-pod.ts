// The plugins that judge a pod, in the server's order: LimitRanger, PodSecurity, ResourceQuota.
import type { ILimitRange, IResourceQuota } from "@kubekinds/core-v1";
import type { CheckOptions } from "@kubekinds/runtime";
import { toPlain, type Wire } from "@kubekinds/runtime/internal";
import { readObject } from "../store/member.js";
import { podOutOfBounds } from "./limit-bounds.js";
import { faultsOfDefaults, fillDefaults, type Limit } from "./limit-defaults.js";
import { type Standard, standardOf, violationsOf } from "./pod-security/standard.js";
import { containersOf, type Listers, type Objection, type Pod } from "./request.js";
import { overQuota, type Quota } from "./resource-quota.js";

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

export function underRule(rule: string, objections: Objection[]): Objection[] {
  return objections.map((objection) => ({ ...objection, rule }));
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
      ...underRule("limitRange", faultsOfDefaults(pod, filled, fillings, server.options)),
      ...underRule("limitRange", podOutOfBounds(filled, rules.limitRanges.flat())),
      ...refusals,
      ...underRule("resourceQuota", overQuota(filled, rules.quotas)),
    ],
    warnings,
  };
}

/** Only Pod Security looks at a Pod again, and only if an image changes (isSignificantPodUpdate). */
export function admitChangedPod(pod: Pod, previous: Pod, rules: NamespaceRules, server: Server): PodVerdict {
  return imagesOf(pod) === imagesOf(previous) ? { refusals: [], warnings: [] } : admitPodSecurity(pod, rules, server);
}

/** What the built-in admission plugins hold the objects of one namespace to. */
export interface NamespaceRules {
  enforce: Standard;
  warn: Standard;
  limitRanges: Limit[][];
  quotas: Quota[];
  /** Whether none of these asks anything. */
  isOpen: boolean;
}

export function rulesOfNamespace(name: string, listers: Listers): NamespaceRules {
  const { store } = listers;
  // A Namespace counts even with a fault of its own, so that mending the fault brings no surprise.
  const member = store.find({ groupKind: "Namespace", namespace: "", name });
  const namespace = member?.digest.configures ? { member, object: readObject(member) } : undefined;
  const enforce = standardOf("enforce", namespace, store.options.podSecurity);
  const warn = standardOf("warn", namespace);
  const limitRanges = listers.list("LimitRange", name).map((member) => {
    const { spec } = listers.stored(member) as Wire<ILimitRange>;
    return (spec?.limits ?? []).map((item, index) => ({ member, index, item }));
  });
  const quotas = listers.list("ResourceQuota", name).map((member) => {
    const { spec } = listers.stored(member) as Wire<IResourceQuota>;
    return { member, spec: spec ?? {} };
  });
  const isPrivileged = enforce.level === "privileged" && warn.level === "privileged";
  return { enforce, warn, limitRanges, quotas, isOpen: isPrivileged && limitRanges.length + quotas.length === 0 };
}
