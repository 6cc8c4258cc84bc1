import { PersistentVolume } from "@kubekinds/core-v1/updates";
import { updateTable } from "@kubekinds/testing";

const spec = {
  accessModes: ["ReadWriteOnce"],
  capacity: { storage: "1Gi" },
  csi: { driver: "disk.example.com", volumeHandle: "a" },
};
const volume = { apiVersion: "v1", kind: "PersistentVolume", metadata: { name: "data" }, spec };
const KEY = "spec.nodeAffinity.required.nodeSelectorTerms.0.matchExpressions.0";
const placed = (key) => ({ [KEY]: { key, operator: "Exists" } });
const secret = (name) => ({ "spec.csi.controllerExpandSecretRef": { name, namespace: "a" } });

updateTable(PersistentVolume, volume, [
  [
    "its size and policy can change",
    {},
    { "spec.capacity.storage": "2Gi", "spec.persistentVolumeReclaimPolicy": "Delete" },
    [],
  ],
  ["its source cannot", {}, { "spec.csi.volumeHandle": "b" }, ["forbidden spec.csi.volumeHandle"]],
  ["but for gaining a secret to expand it", {}, secret("a"), []],
  ["which is then fixed", secret("a"), secret("b"), ["forbidden spec.csi.controllerExpandSecretRef.name"]],
  ["its mode is immutable", {}, { "spec.volumeMode": "Block" }, ["forbidden spec.volumeMode"]],
  ["its node affinity can be set once", {}, placed("a"), []],
  ["and then not changed", placed("a"), placed("b"), ["forbidden spec.nodeAffinity"]],
  ["unless a gate allows it", placed("a"), placed("b"), [], { featureGates: { MutablePVNodeAffinity: true } }],
  ["a beta label may become the stable one", placed("beta.kubernetes.io/os"), placed("kubernetes.io/os"), []],
  [
    "its attributes class cannot go",
    { "spec.volumeAttributesClassName": "a" },
    { "spec.volumeAttributesClassName": undefined },
    ["forbidden spec.volumeAttributesClassName"],
  ],
]);
