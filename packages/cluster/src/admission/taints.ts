// Keeps pods off a node until it is ready, and on it for five minutes once it no longer is.
import type { INode } from "@kubekinds/core-v1";
import type { Pod } from "./pods.js";
import type { AdmissionPlugin } from "./request.js";

const NOT_READY = "node.kubernetes.io/not-ready";
const UNREACHABLE = "node.kubernetes.io/unreachable";

export const taintNodesByCondition: AdmissionPlugin = {
  mutate(request): undefined {
    if (!request.is("Node", "CREATE")) return;
    const taints = (request.object as Partial<INode>).spec?.taints ?? [];
    if (!taints.some(({ key, effect }) => key === NOT_READY && effect === "NoSchedule"))
      request.set(["spec", "taints"], [...taints, { key: NOT_READY, effect: "NoSchedule" }]);
  },
};

export const defaultTolerationSeconds: AdmissionPlugin = {
  mutate(request): undefined {
    if (!request.is("Pod", "CREATE", "UPDATE")) return;
    const tolerations = (request.object as Pod).spec?.tolerations ?? [];
    const missing = [NOT_READY, UNREACHABLE]
      .filter(
        (key) => !tolerations.some((own) => (own.key || key) === key && (own.effect || "NoExecute") === "NoExecute"),
      )
      .map((key) => ({ key, operator: "Exists", effect: "NoExecute", tolerationSeconds: 300 }));
    if (missing.length > 0) request.set(["spec", "tolerations"], [...tolerations, ...missing]);
  },
};
