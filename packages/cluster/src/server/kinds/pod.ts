import { findCondition } from "@kubekinds/apimachinery";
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

  /** An older client would lose the fields that it does not know. */
  beforeStatusUpdate({ status = {} }: Pod, { status: old = {} }: Pod) {
    if (old.qosClass) status.qosClass ||= old.qosClass;
    if (old.observedGeneration) status.observedGeneration ||= old.observedGeneration;
    for (const condition of status.conditions ?? []) {
      const { observedGeneration } = findCondition(old.conditions, condition.type ?? "") ?? {};
      if (observedGeneration) condition.observedGeneration ||= observedGeneration;
    }
  },

  /** A pod that runs nowhere has nothing to stop. */
  gracePeriodOf({ spec, status }: Pod, asked) {
    if (!spec?.nodeName || status?.phase === "Succeeded" || status?.phase === "Failed") return 0;
    const seconds = Number(asked ?? spec.terminationGracePeriodSeconds ?? 0);
    return seconds < 0 ? 1 : seconds;
  },
};
