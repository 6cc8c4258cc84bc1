import { Deployment, StatefulSet } from "@kubekinds/apps-v1/updates";
import { describe } from "vitest";
import { defaultsTable } from "../../../../test/support/defaults-table.js";
import { workload } from "../../test/workload.js";

describe("a Deployment", () =>
  defaultsTable(Deployment, workload("Deployment"), [
    [
      "rolls",
      {},
      {
        "spec.replicas": 1,
        "spec.strategy": { type: "RollingUpdate", rollingUpdate: { maxSurge: "25%", maxUnavailable: "25%" } },
      },
    ],
    [
      "keeps 0 replicas, and recreates",
      { "spec.replicas": 0, "spec.strategy.type": "Recreate" },
      { "spec.replicas": 0, "spec.strategy": { type: "Recreate" } },
    ],
  ]));

describe("a StatefulSet", () =>
  defaultsTable(StatefulSet, workload("StatefulSet"), [
    [
      "rolls from partition 0",
      {},
      { "spec.updateStrategy": { type: "RollingUpdate", rollingUpdate: { partition: 0 } } },
    ],
    [
      "has no partition if it names the type",
      { "spec.updateStrategy.type": "RollingUpdate" },
      { "spec.updateStrategy": { type: "RollingUpdate" } },
    ],
    [
      "has a default behind a gate",
      {},
      { "spec.updateStrategy.rollingUpdate.maxUnavailable": 1 },
      { featureGates: { MaxUnavailableStatefulSet: true } },
    ],
    [
      "has whole claims as templates",
      { "spec.volumeClaimTemplates": [{ metadata: { name: "data" } }] },
      {
        "spec.volumeClaimTemplates.0.kind": "PersistentVolumeClaim",
        "spec.volumeClaimTemplates.0.status": { phase: "Pending" },
      },
    ],
  ]));
