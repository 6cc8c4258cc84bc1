import { Eviction } from "@kubekinds/policy-v1";
import { ruleTable } from "@kubekinds/testing";

const eviction = { apiVersion: "policy/v1", kind: "Eviction", metadata: { name: "web" } };
const policy = "deleteOptions.propagationPolicy";
const unsafe = "deleteOptions.ignoreStoreReadErrorWithClusterBreakingPotential";

ruleTable(Eviction, eviction, [
  ["it names a Pod", { metadata: { generateName: "web-" } }, ["required metadata.name"]],
  ["that can exist", { "metadata.name": "Web" }, ["invalid metadata.name"]],
  ["its labels are not read", { "metadata.labels": { "a b": "c" } }, []],
  ["there are three policies", { [policy]: "Later" }, [`enum ${policy}`]],
  [
    "which replace the older flag",
    { [policy]: "Orphan", "deleteOptions.orphanDependents": true },
    [`forbidden ${policy}`],
  ],
  ["a dry run is of all stages", { "deleteOptions.dryRun": ["Some"] }, ["enum deleteOptions.dryRun[0]"]],
  ["it cannot delete unsafely", { [unsafe]: true }, [`forbidden ${unsafe}`]],
]);
