import { DaemonSet } from "@kubekinds/apps-v1";
import { ruleTable } from "@kubekinds/testing";
import { COMMON_ROWS, workload } from "../../test/workload.js";

const UPDATE = "spec.updateStrategy.rollingUpdate";
const GENERATION = "deprecated.daemonset.template.generation";
const generation = (text: string) => ({ "metadata.annotations": { [GENERATION]: text } });

ruleTable(DaemonSet, workload("DaemonSet"), [
  ...COMMON_ROWS,
  ["keeps no negative history", { "spec.revisionHistoryLimit": -1 }, ["range spec.revisionHistoryLimit"]],
  ["may have a dot in its name", { "metadata.name": "a.b" }, []],
  ["has a known strategy", { "spec.updateStrategy.type": "Recreate" }, ["enum spec.updateStrategy.type"]],
  ["may surge", { [UPDATE]: { maxSurge: "10%", maxUnavailable: 0 } }, []],
  ["surges or loses pods, not both", { [UPDATE]: { maxSurge: 1 } }, [`range ${UPDATE}.maxSurge`]],
  ["does one of them", { [UPDATE]: { maxUnavailable: "0%" } }, [`range ${UPDATE}.maxUnavailable`]],
  ["surges at most 100%", { [UPDATE]: { maxSurge: "101%", maxUnavailable: 0 } }, [`range ${UPDATE}.maxSurge`]],
  ["has no count in quotes", { [UPDATE]: { maxUnavailable: "1" } }, [`invalid ${UPDATE}.maxUnavailable`]],
  [
    "ignores rollingUpdate under OnDelete",
    { "spec.updateStrategy": { type: "OnDelete", rollingUpdate: { maxSurge: -1 } } },
    [],
  ],
  ["has any 64-bit generation", generation("-9223372036854775808"), []],
  ["has no larger one", generation("9223372036854775808"), [`invalid metadata.annotations["${GENERATION}"]`]],
  ["has no empty one", generation(""), [`invalid metadata.annotations["${GENERATION}"]`]],
]);
