import { PersistentVolumeClaim } from "@kubekinds/core-v1/updates";
import { updateTable } from "@kubekinds/testing";

const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "2Gi" } } };
const claim = { apiVersion: "v1", kind: "PersistentVolumeClaim", metadata: { name: "data" }, spec };
const SIZE = "spec.resources.requests.storage";
const CLASS = "volume.beta.kubernetes.io/storage-class";
const annotated = { "metadata.annotations": { [CLASS]: "fast" } };
const expanding = { status: { phase: "Bound", capacity: { storage: "1Gi" } } };
const source = { apiGroup: "example.com", kind: "Seed", name: "a" };

updateTable(PersistentVolumeClaim, claim, [
  ["it can grow", {}, { [SIZE]: "3Gi" }, []],
  ["but not shrink", {}, { [SIZE]: "1Gi" }, [`forbidden ${SIZE}`]],
  ["an expansion can be cut short", expanding, { [SIZE]: "1500Mi" }, []],
  ["but not before 1.32", expanding, { [SIZE]: "1500Mi" }, [`forbidden ${SIZE}`], { kubernetesVersion: "1.31" }],
  [
    "one that is not bound cannot grow",
    { "metadata.uid": "u", "status.phase": "Pending" },
    { [SIZE]: "3Gi" },
    [`forbidden ${SIZE}`],
  ],
  ["its access modes are immutable", {}, { "spec.accessModes": ["ReadWriteMany"] }, ["forbidden spec.accessModes[0]"]],
  ["its class can be set once", {}, { "spec.storageClassName": "fast" }, []],
  [
    "and then not changed",
    { "spec.storageClassName": "fast" },
    { "spec.storageClassName": "slow" },
    ["forbidden spec.storageClassName"],
  ],
  [
    "the class can move from the annotation",
    annotated,
    { "metadata.annotations": undefined, "spec.storageClassName": "fast" },
    [],
  ],
  [
    "which cannot just go",
    annotated,
    { "metadata.annotations": undefined },
    [`forbidden metadata.annotations["${CLASS}"]`],
  ],
  ["its volume can be set once", {}, { "spec.volumeName": "a" }, []],
  [
    "and a replace must repeat it",
    { "spec.volumeName": "a" },
    { "spec.volumeName": undefined },
    ["forbidden spec.volumeName"],
  ],
  [
    "its attributes class can change",
    { "spec.volumeAttributesClassName": "a" },
    { "spec.volumeAttributesClassName": "b" },
    [],
  ],
  [
    "but not go",
    { "spec.volumeAttributesClassName": "a" },
    { "spec.volumeAttributesClassName": undefined },
    ["forbidden spec.volumeAttributesClassName"],
  ],
  [
    "its source may be written in either field",
    { "spec.dataSourceRef": source },
    { "spec.dataSourceRef": undefined, "spec.dataSource": source },
    [],
  ],
  [
    "but may not get a namespace",
    { "spec.dataSourceRef": source },
    { "spec.dataSourceRef.namespace": "a" },
    ["forbidden spec.dataSource", "forbidden spec.dataSourceRef.namespace"],
  ],
  ["a source that the server drops is no change", {}, { "spec.dataSource": source }, []],
]);
