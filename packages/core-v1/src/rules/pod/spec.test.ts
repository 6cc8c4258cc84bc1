import { helper, main, many, on, podTable } from "../../../test/pod-table.js";

const claim = { name: "gpu", resourceClaimName: "a" };

podTable("spec", [
  ["has a container", { containers: [] }, ["required containers"]],
  ["names each differently", { containers: [main, main] }, ["duplicate containers[1].name"]],
  ["names its init containers differently too", { initContainers: [main] }, ["duplicate initContainers[0].name"]],
  [
    "names those differently from each other",
    { initContainers: [helper, helper] },
    ["duplicate initContainers[1].name"],
  ],
  [
    "finds a repeat among many",
    { containers: many(21, (i) => ({ ...main, name: `c${i % 20}` })) },
    ["duplicate containers[20].name"],
  ],
  ["has a known restartPolicy", { restartPolicy: "never" }, ["enum restartPolicy"]],
  ["has a positive deadline", { activeDeadlineSeconds: 0 }, ["range activeDeadlineSeconds"]],
  [
    "names other objects well",
    { nodeName: "A", priorityClassName: "A", serviceAccountName: "A" },
    ["invalid nodeName", "invalid priorityClassName", "invalid serviceAccountName"],
  ],
  ["may leave those names empty", { nodeName: "", priorityClassName: "", serviceAccountName: "" }, []],
  [
    "has no empty runtime class or preemption",
    { runtimeClassName: "", preemptionPolicy: "" },
    ["invalid runtimeClassName", "enum preemptionPolicy"],
  ],
  ["reads the older account field", { serviceAccount: "A" }, ["invalid serviceAccount"]],
  ["prefers the newer one", { serviceAccount: "A", serviceAccountName: "a" }, []],
  ["warns of an unnamed pull secret", { imagePullSecrets: [{}] }, ["warning required imagePullSecrets[0].name"]],
  [
    "warns of a repeated one",
    { imagePullSecrets: [{ name: "A" }, { name: "A" }] },
    ["warning duplicate imagePullSecrets[1].name"],
  ],
  [
    "names its readiness gates well",
    { readinessGates: [{ conditionType: "a b" }] },
    ["invalid readinessGates[0].conditionType"],
  ],
  [
    "names its scheduling gates well, and once",
    { schedulingGates: [{ name: "a b" }, { name: "a" }, { name: "a" }] },
    ["invalid schedulingGates[0].name", "duplicate schedulingGates[2].name"],
  ],
  ["names a claim once", { resourceClaims: [claim, claim] }, ["duplicate resourceClaims[1].name"]],
  [
    "names it well",
    { resourceClaims: [{ name: "a.b", resourceClaimName: "A" }] },
    ["invalid resourceClaims[0].name", "invalid resourceClaims[0].resourceClaimName"],
  ],
  ["has a source for it", { resourceClaims: [{ name: "gpu" }] }, ["required resourceClaims[0]"]],
  [
    "has only one",
    { resourceClaims: [{ ...claim, resourceClaimTemplateName: "a" }] },
    ["forbidden resourceClaims[0].resourceClaimTemplateName"],
  ],
  ["loses its claims on 1.33", { resourceClaims: [{}] }, [], on(33)],
  ["loses its workload on 1.35", { workloadRef: {} }, [], on(35)],
  ["loses its scheduling group on 1.36", { schedulingGroup: {} }, [], on(36)],
]);
