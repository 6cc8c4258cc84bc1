import { PodDisruptionBudget } from "@kubekinds/policy-v1";
import { ruleTable } from "@kubekinds/testing";

const budget = {
  apiVersion: "policy/v1",
  kind: "PodDisruptionBudget",
  metadata: { name: "web" },
  spec: { minAvailable: 1 },
};
const policy = "spec.unhealthyPodEvictionPolicy";

ruleTable(PodDisruptionBudget, budget, [
  ["the name need not be a domain", { "metadata.name": "Web_App" }, []],
  ["the spec may be absent", { spec: undefined }, []],
  ["there is one bound", { "spec.maxUnavailable": 0 }, ["forbidden spec.maxUnavailable"]],
  ["a percentage is at most 100", { "spec.minAvailable": "101%" }, ["range spec.minAvailable"]],
  ["a number is not quoted", { "spec.minAvailable": "1" }, ["invalid spec.minAvailable"]],
  ["an empty policy is not unset", { [policy]: "" }, [`enum ${policy}`]],
]);
