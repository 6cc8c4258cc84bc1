import type { ILimitRange, IResourceQuota } from "@kubekinds/core-v1";
import type { Wire } from "@kubekinds/runtime/internal";
import { readObject } from "../store/member.js";
import type { Limit } from "./limit-defaults.js";
import { type Standard, standardOf } from "./pod-security/standard.js";
import type { Listers } from "./request.js";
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
