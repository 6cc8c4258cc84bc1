import { PersistentVolume } from "@kubekinds/core-v1";
import { ruleTable } from "@kubekinds/testing";

const volume = {
  apiVersion: "v1",
  kind: "PersistentVolume",
  metadata: { name: "data" },
  spec: { accessModes: ["ReadWriteOnce"], capacity: { storage: "1Gi" }, hostPath: { path: "/data" } },
};
const only = (source, value) => ({ "spec.hostPath": undefined, [`spec.${source}`]: value });
const csi = { driver: "csi.example.com", volumeHandle: "1" };
const iscsi = { targetPortal: "a", iqn: "eui.0123456789ABCDEF", initiatorName: "eui.0123456789ABCDEF" };
const OPTIONS = "volume.beta.kubernetes.io/mount-options";
const annotatedOptions = { "metadata.annotations": { [OPTIONS]: "ro" } };
const recycled = { "spec.persistentVolumeReclaimPolicy": "Recycle" };

ruleTable(PersistentVolume, volume, [
  ["needs a spec", { spec: undefined }, ["required spec"]],
  ["needs a source", { "spec.hostPath": undefined }, ["required spec"]],
  ["has one source", { "spec.csi": csi }, ["forbidden spec.csi"]],
  ["may have a flexVolume beside a hostPath", { "spec.flexVolume": { driver: "d" } }, []],
  ["but not beside a CSI volume", { ...only("csi", csi), "spec.flexVolume": { driver: "d" } }, ["forbidden spec.csi"]],
  [
    "has a short name with an iSCSI initiator",
    { "metadata.name": "a".repeat(63), ...only("iscsi", iscsi) },
    ["too-long spec.iscsi.targetPortal"],
  ],
  ["needs an access mode", { "spec.accessModes": [] }, ["required spec.accessModes"]],
  ["needs a size", { "spec.capacity": {} }, ["required spec.capacity.storage"]],
  ["has a size above 0", { "spec.capacity.storage": 0 }, ["range spec.capacity.storage"]],
  ["has only storage", { "spec.capacity.cpu": 1 }, ["forbidden spec.capacity.cpu"]],
  ["has no empty mode", { "spec.volumeMode": "" }, ["enum spec.volumeMode"]],
  ["ties a local volume to nodes", only("local", { path: "/a" }), ["required spec.nodeAffinity"]],
  ["has a term in its affinity", { "spec.nodeAffinity": {} }, ["required spec.nodeAffinity.required"]],
  ["has no annotated options on a hostPath", annotatedOptions, [`forbidden metadata.annotations["${OPTIONS}"]`]],
  [
    "warns of them on NFS",
    { ...annotatedOptions, ...only("nfs", { server: "a", path: "/" }) },
    [`warning deprecated metadata.annotations["${OPTIONS}"]`],
  ],
  ["warns of recycling", recycled, ["warning deprecated spec.persistentVolumeReclaimPolicy"]],
  [
    "never recycles the root",
    { ...recycled, "spec.hostPath.path": "//./" },
    ["forbidden spec.persistentVolumeReclaimPolicy", "warning deprecated spec.persistentVolumeReclaimPolicy"],
  ],
  [
    "gives a driver's secret in full",
    only("csi", { ...csi, nodePublishSecretRef: { name: "a" } }),
    ["required spec.csi.nodePublishSecretRef.namespace"],
  ],
  ["is not checked for the staging secret", only("csi", { ...csi, nodeStageSecretRef: {} }), []],
  [
    "gives Cinder's secret a namespace",
    only("cinder", { volumeID: "a", secretRef: { name: "a" } }),
    ["required spec.cinder.secretRef.namespace"],
  ],
  [
    "has no empty namespace for a share's secret",
    only("azureFile", { secretName: "s", shareName: "s", secretNamespace: "" }),
    ["invalid spec.azureFile.secretNamespace"],
  ],
  ["has attributes only with CSI", { "spec.volumeAttributesClassName": "fast" }, ["required spec.csi"]],
  ["loses its attributes before 1.34", { "spec.volumeAttributesClassName": "fast" }, [], { kubernetesVersion: "1.31" }],
  [
    "warns of the old class annotation",
    { "metadata.annotations": { "volume.beta.kubernetes.io/storage-class": "a" } },
    ['warning deprecated metadata.annotations["volume.beta.kubernetes.io/storage-class"]'],
  ],
]);
