import { PodGroup } from "@kubekinds/scheduling-v1alpha1";
import { ruleTable } from "@kubekinds/testing";

ruleTable(PodGroup, { name: "workers", policy: { gang: { minCount: 2 } } }, [
  ["a group needs a policy", { policy: {} }, ["required policy"]],
  ["and only one", { "policy.basic": {} }, ["forbidden policy.basic"]],
  ["a gang has members", { "policy.gang.minCount": 0 }, ["range policy.gang.minCount"]],
]);
