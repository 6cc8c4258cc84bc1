import { textAt } from "../field-patterns.js";
import { type AdmissionPlugin, denial } from "./request.js";

const IMMORTAL = ["default", "kube-system", "kube-public"];

export const namespaceLifecycle: AdmissionPlugin = {
  isLiveOnly: true,
  mutate(request, listers) {
    const { groupKind, namespace, name, attributes } = request;
    if (attributes.operation === "DELETE") {
      const isImmortal = groupKind === "Namespace" && IMMORTAL.includes(name);
      return isImmortal ? denial([], "the cluster cannot do without this namespace") : undefined;
    }
    if (!namespace) return undefined;
    const found = listers.namespaceOf(request);
    if (!found) {
      const message = `there is no Namespace ${JSON.stringify(namespace)}`;
      const details = { name: namespace, kind: "namespaces" };
      return denial([], message, { code: 404, reason: "NotFound", message, details });
    }
    if (attributes.operation !== "CREATE" || textAt(found, "status", "phase") !== "Terminating") return undefined;
    const message = `namespace ${namespace} is being deleted, and takes no new objects`;
    // Controllers tell this refusal from others by its cause.
    return denial([], message, { causes: [{ reason: "NamespaceTerminating", message, field: "metadata.namespace" }] });
  },
};
