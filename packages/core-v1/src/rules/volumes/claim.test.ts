import { PersistentVolumeClaim, PersistentVolumeClaimTemplate } from "@kubekinds/core-v1";
import { ruleTable } from "@kubekinds/testing";

const claim = {
  apiVersion: "v1",
  kind: "PersistentVolumeClaim",
  metadata: { name: "data" },
  spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
};
const SIZE = "spec.resources.requests.storage";
const clone = { kind: "PersistentVolumeClaim", name: "old" };

ruleTable(PersistentVolumeClaim, claim, [
  ["needs a size", { "spec.resources": undefined }, ["required spec.resources"]],
  ["has a size above 0", { [SIZE]: "0Gi" }, [`range ${SIZE}`]],
  ["warns of a fraction of a byte", { [SIZE]: "1.1Gi" }, [`warning invalid ${SIZE}`]],
  ["has known modes", { "spec.accessModes": ["RWO"] }, ["enum spec.accessModes[0]"]],
  ["keeps ReadWriteOncePod alone", { "spec.accessModes.1": "ReadWriteOncePod" }, ["forbidden spec.accessModes"]],
  ["may ask for no class", { "spec.storageClassName": "" }, []],
  ["names its class well", { "spec.storageClassName": "Fast" }, ["invalid spec.storageClassName"]],
  ["may be a clone", { "spec.dataSource": clone, "spec.dataSourceRef": clone }, []],
  ["names what it clones", { "spec.dataSource": { ...clone, name: "" } }, ["required spec.dataSource.name"]],
  ["gives a reference a kind", { "spec.dataSourceRef": { name: "old" } }, ["required spec.dataSourceRef.kind"]],
  ["loses an unknown data source", { "spec.dataSource": { kind: "Secret" } }, []],
  ["loses a reference to another namespace", { "spec.dataSourceRef": { namespace: "_" } }, []],
  [
    "refers to no core kind but a claim",
    { "spec.dataSourceRef": { kind: "Secret", name: "a" } },
    ["required spec.dataSourceRef.apiGroup"],
  ],
  [
    "has one source in both fields",
    { "spec.dataSource": clone, "spec.dataSourceRef": { ...clone, apiGroup: "" } },
    ["invalid spec.dataSource"],
  ],
]);

ruleTable(PersistentVolumeClaimTemplate, { spec: claim.spec }, [
  [
    "a template keeps a reference to another namespace",
    { "spec.dataSource": clone, "spec.dataSourceRef": { ...clone, namespace: "other" } },
    ["forbidden spec.dataSource"],
  ],
]);
