import { StatefulSet } from "@kubekinds/apps-v1/updates";
import { updateTable } from "@kubekinds/testing";
import { POD, workload } from "../../test/workload.js";

const claim = {
  metadata: { name: "data" },
  spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
};
const CLAIM = "spec.volumeClaimTemplates.0";
const SIZE = `${CLAIM}.spec.resources.requests.storage`;
const scaled = { "spec.replicas": 3 };
const misnamed = { [`${POD}.containers.0.name`]: "Main" };

updateTable(StatefulSet, workload("StatefulSet", { volumeClaimTemplates: [claim] }), [
  [
    "much can change",
    {},
    { ...scaled, "spec.minReadySeconds": 1, "spec.ordinals.start": 1, "spec.updateStrategy.type": "OnDelete" },
    [],
  ],
  [
    "a claim cannot grow",
    {},
    { [SIZE]: "2Gi" },
    ["forbidden spec.volumeClaimTemplates[0].spec.resources.requests.storage"],
  ],
  [
    "or get a label",
    {},
    { [`${CLAIM}.metadata.labels.a`]: "b" },
    ["forbidden spec.volumeClaimTemplates[0].metadata.labels"],
  ],
  ["or go", {}, { "spec.volumeClaimTemplates": undefined }, ["forbidden spec.volumeClaimTemplates[0]"]],
  [
    "its defaults may be written out",
    {},
    {
      [SIZE]: "1024Mi",
      [`${CLAIM}.spec.volumeMode`]: "Filesystem",
      [`${CLAIM}.kind`]: "PersistentVolumeClaim",
      [`${CLAIM}.status.phase`]: "Pending",
    },
    [],
  ],
  ["the Service's name is immutable", {}, { "spec.serviceName": "web" }, ["forbidden spec.serviceName"]],
  ["so is the policy on pods", {}, { "spec.podManagementPolicy": "Parallel" }, ["forbidden spec.podManagementPolicy"]],
  ["the history limit can change", {}, { "spec.revisionHistoryLimit": 1 }, []],
  [
    "but not before 1.33",
    {},
    { "spec.revisionHistoryLimit": 1 },
    ["forbidden spec.revisionHistoryLimit"],
    { kubernetesVersion: "1.32" },
  ],
  ["a bad serviceName may stay", { "spec.serviceName": "a.b" }, scaled, ["warning invalid spec.serviceName"]],
  [
    "so may a bad claim",
    { [`${CLAIM}.spec.accessModes`]: [] },
    scaled,
    ["warning required spec.volumeClaimTemplates[0].spec.accessModes"],
  ],
  ["and a bad pod", misnamed, scaled, [`warning invalid ${POD}.containers[0].name`]],
  ["but a good pod may not go bad", {}, misnamed, [`invalid ${POD}.containers[0].name`]],
]);
