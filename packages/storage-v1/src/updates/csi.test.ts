import { CSINode } from "@kubekinds/storage-v1/updates";
import { updateTable } from "@kubekinds/testing";

const driver = { name: "disk.example.com", nodeID: "a" };
const counted = { "spec.drivers.0.allocatable.count": 3 };

updateTable(
  CSINode,
  { apiVersion: "storage.k8s.io/v1", kind: "CSINode", metadata: { name: "a" }, spec: { drivers: [driver] } },
  [
    ["drivers may come and go", {}, { "spec.drivers.0": { name: "other.example.com", nodeID: "b" } }, []],
    ["one that stays cannot change", {}, { "spec.drivers.0.nodeID": "b" }, ["forbidden spec.drivers[0].nodeID"]],
    ["but for its count", {}, counted, []],
    ["from 1.35", {}, counted, ["forbidden spec.drivers[0].allocatable"], { kubernetesVersion: "1.34" }],
  ],
);
