import type { ILimitRange, IResourceQuota } from "@kubekinds/core-v1";
import type { Wire } from "@kubekinds/runtime/internal";
import { readObject } from "../member.js";
import type { ObjectSet } from "../object-set.js";
import type { Limit } from "./limit-defaults.js";
import { type Standard, standardOf } from "./pod-security/standard.js";
import type { Cluster } from "./request.js";
import type { Quota } from "./resource-quota.js";

/** What the built-in admission plugins hold the objects of one namespace to. */
export interface NamespaceRules {
  enforce: Standard;
  warn: Standard;
  limitRanges: Limit[][];
  quotas: Quota[];
  /** Whether none of these asks anything. */
  isOpen: boolean;
}

export function rulesOfNamespace(name: string, set: ObjectSet, cluster: Cluster): NamespaceRules {
  // A Namespace counts even with a fault of its own, so that mending the fault brings no surprise.
  const member = set.find({ groupKind: "Namespace", namespace: "", name });
  const namespace = member?.digest.governs ? { member, object: readObject(member) } : undefined;
  const enforce = standardOf("enforce", namespace, set.options.podSecurity);
  const warn = standardOf("warn", namespace);
  const limitRanges = cluster.list("LimitRange", name).map((member) => {
    const { spec } = cluster.stored(member) as Wire<ILimitRange>;
    return (spec?.limits ?? []).map((item, index) => ({ member, index, item }));
  });
  const quotas = cluster.list("ResourceQuota", name).map((member) => {
    const { spec } = cluster.stored(member) as Wire<IResourceQuota>;
    return { member, spec: spec ?? {} };
  });
  const isPrivileged = enforce.level === "privileged" && warn.level === "privileged";
  return { enforce, warn, limitRanges, quotas, isOpen: isPrivileged && limitRanges.length + quotas.length === 0 };
}
