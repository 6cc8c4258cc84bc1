import { CSIDriver, CSINode, CSIStorageCapacity, VolumeAttachment } from "@kubekinds/storage-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const named = (kind, fields = {}) => ({ apiVersion: "storage.k8s.io/v1", kind, metadata: { name: "one" }, ...fields });

describe("a VolumeAttachment", () => {
  const inlineVolumeSpec = { accessModes: ["ReadWriteOnce"], csi: { driver: "disk", volumeHandle: "1" } };
  const INLINE = "spec.source.inlineVolumeSpec";
  ruleTable(
    VolumeAttachment,
    named("VolumeAttachment", { spec: { attacher: "disk", nodeName: "a", source: { inlineVolumeSpec } } }),
    [
      ["has a source", { "spec.source": {} }, ["required spec.source"]],
      ["has one source", { "spec.source.persistentVolumeName": "a" }, ["forbidden spec.source.persistentVolumeName"]],
      ["has no size inline", { [`${INLINE}.capacity.storage`]: 1 }, [`forbidden ${INLINE}.capacity`]],
      ["has no class inline", { [`${INLINE}.storageClassName`]: "fast" }, [`forbidden ${INLINE}.storageClassName`]],
      [
        "is retained inline",
        { [`${INLINE}.persistentVolumeReclaimPolicy`]: "Delete" },
        [`enum ${INLINE}.persistentVolumeReclaimPolicy`],
      ],
      ["has no raw device inline", { [`${INLINE}.volumeMode`]: "Block" }, [`enum ${INLINE}.volumeMode`]],
      [
        "has only CSI inline",
        { [`${INLINE}.csi`]: undefined, [`${INLINE}.hostPath.path`]: "/a" },
        [`required ${INLINE}.csi`],
      ],
    ],
  );
});

describe("a CSIDriver", () =>
  ruleTable(CSIDriver, named("CSIDriver"), [
    ["has a known group policy", { "spec.fsGroupPolicy": "" }, ["enum spec.fsGroupPolicy"]],
    ["should hide its tokens", { "spec.tokenRequests": [{}] }, ["warning required spec.serviceAccountTokenInSecrets"]],
    ["has known lifecycles", { "spec.volumeLifecycleModes": ["Forever"] }, ["enum spec.volumeLifecycleModes[0]"]],
    [
      "has one default audience",
      { "spec.tokenRequests": [{}, { audience: "" }] },
      ["duplicate spec.tokenRequests[1].audience"],
      { kubernetesVersion: "1.34" },
    ],
    [
      "needs tokens to hide them",
      { "spec.serviceAccountTokenInSecrets": true },
      ["forbidden spec.serviceAccountTokenInSecrets"],
    ],
    [
      "updates its limits slowly",
      { "spec.nodeAllocatableUpdatePeriodSeconds": 9 },
      ["range spec.nodeAllocatableUpdatePeriodSeconds"],
    ],
    ["loses that period in 1.34", { "spec.nodeAllocatableUpdatePeriodSeconds": 9 }, [], { kubernetesVersion: "1.34" }],
  ]));

describe("a CSINode", () => {
  const driver = { name: "disk", nodeID: "1" };
  ruleTable(CSINode, named("CSINode"), [
    ["has a driver once", { "spec.drivers": [driver, driver] }, ["duplicate spec.drivers[1].name"]],
    [
      "has labels as topology keys",
      { "spec.drivers": [{ ...driver, topologyKeys: [""] }] },
      ["invalid spec.drivers[0].topologyKeys[0]"],
    ],
  ]);
});

describe("a CSIStorageCapacity", () =>
  ruleTable(CSIStorageCapacity, named("CSIStorageCapacity", { storageClassName: "fast" }), [
    [
      "warns of old node labels",
      { "nodeTopology.matchLabels": { "beta.kubernetes.io/os": "linux" } },
      ['warning deprecated nodeTopology.matchLabels["beta.kubernetes.io/os"]'],
    ],
    ["is not negative", { capacity: "-1", maximumVolumeSize: "-1" }, ["range capacity"]],
  ]));
