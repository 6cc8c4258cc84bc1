import { Lease } from "@kubekinds/coordination-v1";
import { ruleTable } from "@kubekinds/testing";

ruleTable(Lease, { apiVersion: "coordination.k8s.io/v1", kind: "Lease", metadata: { name: "leader" } }, [
  ["a lease lasts a while", { "spec.leaseDurationSeconds": 0 }, ["range spec.leaseDurationSeconds"]],
  ["a count is not negative", { "spec.leaseTransitions": -1 }, ["range spec.leaseTransitions"]],
  ["a strategy is dropped unseen", { "spec.strategy": "any" }, []],
]);
