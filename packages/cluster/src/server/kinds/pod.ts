import type { IPod } from "@kubekinds/core-v1";
import type { Wire } from "@kubekinds/runtime/internal";
import { isEqual, type Stored } from "@kubekinds/runtime/internal/updates";
import { qosClassOf } from "../../qos-class.js";
import type { KindRules } from "./rules.js";

type Pod = Stored<IPod>;

const FIRST_RELEASE_WITH_GENERATION = 33;

export const POD_RULES: KindRules = {
  statusKeeps: ["ownerReferences", "deletionTimestamp"],
  hasGeneration: (release) => release >= FIRST_RELEASE_WITH_GENERATION,
  isNewGeneration: (next, old, { server }) =>
    server.context.release >= FIRST_RELEASE_WITH_GENERATION && !isEqual(next.spec, old.spec),

  beforeCreate(pod: Pod, { server }) {
    pod.status = { phase: "Pending", qosClass: qosClassOf(pod as Wire<IPod>) };
    if (!pod.spec?.schedulingGates?.length) return;
    const gated = { status: "False", reason: "SchedulingGated", message: "The pod waits for its scheduling gates" };
    pod.status.conditions = [{ type: "PodScheduled", ...gated, lastTransitionTime: server.now() }];
  },

  beforeStatusUpdate(next: Pod, { status }: Pod) {
    next.status = { ...(status?.qosClass && { qosClass: status.qosClass }), ...next.status };
  },

  /** A pod that runs nowhere has nothing to stop. */
  gracePeriodOf({ spec, status }: Pod, asked) {
    if (!spec?.nodeName || status?.phase === "Succeeded" || status?.phase === "Failed") return 0;
    const seconds = Number(asked ?? spec.terminationGracePeriodSeconds ?? 0);
    return seconds < 0 ? 1 : seconds;
  },
};
