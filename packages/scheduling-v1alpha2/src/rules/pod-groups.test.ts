import { PodGroupSpec } from "@kubekinds/scheduling-v1alpha2";
import { ruleTable } from "@kubekinds/testing";

ruleTable(
  PodGroupSpec,
  { schedulingPolicy: { basic: {} }, resourceClaims: [{ name: "gpu", resourceClaimName: "a" }] },
  [
    ["a group needs a policy", { schedulingPolicy: {} }, ["required schedulingPolicy"]],
    [
      "a claim has one source",
      { "resourceClaims.0.resourceClaimTemplateName": "b" },
      ["forbidden resourceClaims[0].resourceClaimTemplateName"],
      { featureGates: { DRAWorkloadResourceClaims: true } },
    ],
    [
      "a priority is at most a billion",
      { priority: 1e9 + 1 },
      ["range priority"],
      { featureGates: { WorkloadAwarePreemption: true } },
    ],
    ["and is dropped without its gate", { priority: 1e9 + 1 }, []],
  ],
);
