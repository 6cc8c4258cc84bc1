import { findCondition, setCondition } from "@kubekinds/apimachinery";
import type { Fields } from "@kubekinds/runtime/internal";
import type { ApiObject } from "../resources.js";
import type { Server } from "../server.js";
import type { KindRules } from "./rules.js";

export const CLEANUP_FINALIZER = "customresourcecleanup.apiextensions.k8s.io";

export interface CrdNames {
  plural?: string;
  singular?: string;
  shortNames?: string[];
  kind?: string;
  listKind?: string;
  categories?: string[];
}

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string;
}

/** The parts of a CRD that the cluster reads. It does not import the group, which a program may not have. */
export interface Crd extends ApiObject {
  spec: Fields & { group: string; names: CrdNames; versions: { name: string; storage?: boolean }[] };
  status?: { acceptedNames?: CrdNames; conditions?: Condition[] | null; storedVersions?: string[] } | undefined;
}

export function isEstablished({ status }: Crd): boolean {
  return findCondition(status?.conditions, "Established")?.status === "True";
}

export function withCondition(server: Server, { status }: Crd, condition: Condition): NonNullable<Crd["status"]> {
  return {
    ...status,
    conditions: setCondition(status?.conditions, { ...condition, lastTransitionTime: server.now() }),
  };
}

function recordStorageVersion(crd: Crd): void {
  const current = crd.spec.versions?.flatMap(({ name, storage }) => (storage ? name : [])) ?? [];
  crd.status = { ...crd.status, storedVersions: [...new Set([...(crd.status?.storedVersions ?? []), ...current])] };
}

export const CRD_RULES: KindRules = {
  statusKeeps: ["labels", "annotations", "ownerReferences"],
  beforeCreate: recordStorageVersion,
  beforeUpdate: recordStorageVersion,
  beforeDelete(crd: Crd, { server }) {
    crd.metadata.finalizers = [...new Set([...(crd.metadata.finalizers ?? []), CLEANUP_FINALIZER])];
    const pending = { reason: "InstanceDeletionPending", message: "Its objects are about to be deleted" };
    crd.status = withCondition(server, crd, { type: "Terminating", status: "True", ...pending });
  },
};
