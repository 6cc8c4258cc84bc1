import { Deployment, ReplicaSet } from "@kubekinds/apps-v1";
import { ruleTable } from "@kubekinds/testing";
import { COMMON_ROWS, workload } from "../../test/workload.js";

const UPDATE = "spec.strategy.rollingUpdate";
const DEADLINE = "spec.progressDeadlineSeconds";
const ROLLBACK = "deprecated.deployment.rollback.to";
const rollback = (revision: string) => ({ "metadata.annotations": { [ROLLBACK]: revision } });

ruleTable(Deployment, workload("Deployment"), [
  ...COMMON_ROWS,
  [
    "has no negative count",
    { "spec.replicas": -1, "spec.revisionHistoryLimit": -1 },
    ["range spec.replicas", "range spec.revisionHistoryLimit"],
  ],
  ["has a known strategy", { "spec.strategy.type": "Canary" }, ["enum spec.strategy.type"]],
  [
    "does not roll when it recreates",
    { "spec.strategy": { type: "Recreate", rollingUpdate: {} } },
    [`forbidden ${UPDATE}`],
  ],
  ["may surge past 100%", { [UPDATE]: { maxSurge: "200%", maxUnavailable: 0 } }, []],
  ["loses at most 100%", { [UPDATE]: { maxUnavailable: "101%" } }, [`range ${UPDATE}.maxUnavailable`]],
  ["has no count in quotes", { [UPDATE]: { maxSurge: "1" } }, [`invalid ${UPDATE}.maxSurge`]],
  ["has no negative surge", { [UPDATE]: { maxSurge: -1 } }, [`range ${UPDATE}.maxSurge`]],
  ["can make progress", { [UPDATE]: { maxSurge: "0%", maxUnavailable: 0 } }, [`range ${UPDATE}.maxUnavailable`]],
  ["makes it with a default", { [UPDATE]: { maxSurge: 0 } }, []],
  ["has a positive deadline", { [DEADLINE]: 0 }, [`range ${DEADLINE}`]],
  ["is ready before it", { [DEADLINE]: 10, "spec.minReadySeconds": 10 }, [`range ${DEADLINE}`]],
  ["is ready before the default one", { "spec.minReadySeconds": 600 }, [`required ${DEADLINE}`]],
  ["warns of a name that is no host name", { "metadata.name": "a.b" }, ["warning invalid metadata.name"]],
  ["may roll back to a revision", rollback("+3"), []],
  ["may have an empty rollback", rollback(""), []],
  ["rolls back to a number", rollback("last"), [`invalid metadata.annotations["${ROLLBACK}"]`]],
  ["rolls back to no negative one", rollback("-1"), [`invalid metadata.annotations["${ROLLBACK}"]`]],
]);

ruleTable(ReplicaSet, workload("ReplicaSet"), [
  ...COMMON_ROWS,
  ["has no negative count", { "spec.replicas": -1 }, ["range spec.replicas"]],
  ["warns of a name that is no host name", { "metadata.name": "a.b" }, ["warning invalid metadata.name"]],
]);
