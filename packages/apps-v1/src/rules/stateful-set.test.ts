import { StatefulSet } from "@kubekinds/apps-v1";
import { ruleTable } from "@kubekinds/testing";
import { COMMON_ROWS, POD, workload } from "../../test/workload.js";

const claim = {
  metadata: { name: "data" },
  spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
};
const CLAIM = "spec.volumeClaimTemplates.0";
const AT_CLAIM = "spec.volumeClaimTemplates[0]";
const UPDATE = "spec.updateStrategy.rollingUpdate";
const RETENTION = "spec.persistentVolumeClaimRetentionPolicy";
const mounting = (name: string) => ({ [`${POD}.containers.0.volumeMounts`]: [{ name, mountPath: "/a" }] });
const on = (minor: number) => ({ kubernetesVersion: `1.${minor}` });

ruleTable(StatefulSet, workload("StatefulSet", { volumeClaimTemplates: [claim] }), [
  ...COMMON_ROWS,
  ["has a label as its name", { "metadata.name": "a.b" }, ["invalid metadata.name"]],
  [
    "has no negative count",
    { "spec.replicas": -1, "spec.ordinals.start": -1 },
    ["range spec.replicas", "range spec.ordinals.start"],
  ],
  ["warns of a negative history", { "spec.revisionHistoryLimit": -1 }, ["warning range spec.revisionHistoryLimit"]],
  ["names its Service well", { "spec.serviceName": "a.b" }, ["invalid spec.serviceName"]],
  [
    "only warns of that on 1.32",
    { "spec.serviceName": "a.b" },
    ["warning controller invalid spec.serviceName"],
    on(32),
  ],
  ["and refuses it on 1.33", { "spec.serviceName": "a.b" }, ["invalid spec.serviceName"], on(33)],
  ["has a known management policy", { "spec.podManagementPolicy": "Ordered" }, ["enum spec.podManagementPolicy"]],
  [
    "has known retention policies",
    { [RETENTION]: { whenDeleted: "Keep", whenScaled: "" } },
    [`enum ${RETENTION}.whenDeleted`],
  ],
  [
    "does not roll under OnDelete",
    { "spec.updateStrategy": { type: "OnDelete", rollingUpdate: {} } },
    [`forbidden ${UPDATE}`],
  ],
  ["has no negative partition", { [UPDATE]: { partition: -1 } }, [`range ${UPDATE}.partition`]],
  ["loses maxUnavailable", { [UPDATE]: { maxUnavailable: 0 } }, []],

  ["mounts a claim", mounting("data"), []],
  ["uses one as a device", { [`${POD}.containers.0.volumeDevices`]: [{ name: "data", devicePath: "/a" }] }, []],
  ["mounts nothing else", mounting("logs"), [`not-found ${POD}.containers[0].volumeMounts[0].name`]],
  [
    "only warns of that on 1.33",
    mounting("logs"),
    [`warning controller not-found ${POD}.containers[0].volumeMounts[0].name`],
    on(33),
  ],
  [
    "only warns of no image on 1.33",
    { [`${POD}.containers.0.image`]: "" },
    [`warning controller required ${POD}.containers[0].image`],
    on(33),
  ],
  [
    "refuses a restartPolicy even on 1.33",
    { [`${POD}.restartPolicy`]: "Never" },
    [`enum ${POD}.restartPolicy`],
    on(33),
  ],
  [
    "refuses a label even on 1.33",
    { "spec.template.metadata.labels.a": "-" },
    ["invalid spec.template.metadata.labels.a"],
    on(33),
  ],
  ["refuses an unknown field even on 1.33", { [`${POD}.colour`]: "red" }, [`unknown-field ${POD}.colour`], on(33)],
  [
    "replaces volumes with a claim's name",
    { [`${POD}.volumes`]: [{ name: "data", hostPath: {} }, { name: "data" }] },
    [],
  ],
  [
    "keeps the indexes of the others",
    { [`${POD}.volumes`]: [{ name: "data" }, { name: "B" }] },
    [`invalid ${POD}.volumes[1].name`],
  ],
  [
    "warns of a volume that it replaces",
    { [`${POD}.volumes`]: [{ name: "data", rbd: {} }] },
    [`warning deprecated ${POD}.volumes[0].rbd`],
  ],
  ["sets the host name and subdomain itself", { [`${POD}.hostname`]: "A", [`${POD}.subdomain`]: "A" }, []],
  ["names each claim", { [`${CLAIM}.metadata`]: undefined }, [`required ${AT_CLAIM}.metadata.name`]],
  ["names it as a volume", { [`${CLAIM}.metadata.name`]: "a.b" }, [`invalid ${AT_CLAIM}.metadata.name`]],
  ["may name two alike", { "spec.volumeClaimTemplates.1": claim }, []],
  ["leaves a claim's other metadata alone", { [`${CLAIM}.metadata.labels.a`]: "-", [`${CLAIM}.kind`]: "Disk" }, []],
  ["and its owners", { [`${CLAIM}.metadata.ownerReferences`]: [{ name: "a" }] }, []],
  ["has a spec in a claim", { [`${CLAIM}.spec`]: undefined }, [`required ${AT_CLAIM}.spec`]],
  ["has a size in it", { [`${CLAIM}.spec.resources`]: undefined }, [`required ${AT_CLAIM}.spec.resources`]],
  [
    "only warns of that on 1.33",
    { [`${CLAIM}.spec.resources`]: undefined },
    [`warning controller required ${AT_CLAIM}.spec.resources`],
    on(33),
  ],
]);
