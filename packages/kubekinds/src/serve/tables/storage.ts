import { mapAt } from "@kubekinds/cluster/internal";
import { storageClassOf } from "@kubekinds/cluster/internal/server";
import type { Fields } from "@kubekinds/runtime/internal";
import {
  Age,
  all,
  boolean,
  type Cell,
  type Columns,
  count,
  field,
  first,
  integer,
  isDeleted,
  joined,
  Name,
  NONE,
  since,
  UNSET,
  wide,
} from "./cells.js";

const ACCESS_MODES = { ReadWriteOnce: "RWO", ReadOnlyMany: "ROX", ReadWriteMany: "RWX", ReadWriteOncePod: "RWOP" };

function accessModes(object: Fields, pattern: string): string {
  const modes = all(object, pattern);
  return Object.entries(ACCESS_MODES)
    .flatMap(([mode, short]) => (modes.includes(mode) ? short : []))
    .join(",");
}

const phase: Cell = (object) => (isDeleted(object) ? "Terminating" : (first(object, "status.phase") ?? ""));
const isBound = (claim: Fields): boolean => first(claim, "spec.volumeName") !== undefined;
const flag = (pattern: string): Cell<boolean> => field(pattern, false);

function nameAndDefault(object: Fields): string {
  const annotations = mapAt(object, "metadata", "annotations");
  const isDefault = ["", ".beta"].some(
    (age) => annotations[`storageclass${age}.kubernetes.io/is-default-class`] === "true",
  );
  return `${first(object, "metadata.name")}${isDefault ? " (default)" : ""}`;
}

function claimOf(volume: Fields): string {
  const claim = first<Fields>(volume, "spec.claimRef");
  return claim ? `${claim.namespace ?? ""}/${claim.name ?? ""}` : "";
}

function claimState(claim: Fields): string {
  const allocation = first(claim, "status.allocation");
  const reserved = allocation && first(claim, "status.reservedFor.*");
  const states = [isDeleted(claim) && "deleted", allocation && "allocated", reserved && "reserved"];
  return states.filter(Boolean).join(",") || "pending";
}

const CLASSES: Columns = {
  StorageClass: storageClassOf,
  VolumeAttributesClass: field("spec.volumeAttributesClassName", UNSET),
};
const VolumeMode = wide(field("spec.volumeMode", UNSET));

/** Volumes and devices. */
export const STORAGE: Record<string, Columns> = {
  persistentvolumes: {
    Name,
    Capacity: field("spec.capacity.storage", "0"),
    "Access Modes": (volume) => accessModes(volume, "spec.accessModes.*"),
    "Reclaim Policy": field("spec.persistentVolumeReclaimPolicy"),
    Status: phase,
    Claim: claimOf,
    ...CLASSES,
    Reason: field("status.reason"),
    Age,
    VolumeMode,
  },
  persistentvolumeclaims: {
    Name,
    Status: phase,
    Volume: field("spec.volumeName"),
    Capacity: (claim) => (isBound(claim) ? (first(claim, "status.capacity.storage") ?? "0") : ""),
    "Access Modes": (claim) => (isBound(claim) ? accessModes(claim, "status.accessModes.*") : ""),
    ...CLASSES,
    Age,
    VolumeMode,
  },
  "storageclasses.storage.k8s.io": {
    Name: { ...Name, cell: nameAndDefault },
    Provisioner: field("provisioner"),
    ReclaimPolicy: field("reclaimPolicy"),
    VolumeBindingMode: field("volumeBindingMode"),
    AllowVolumeExpansion: flag("allowVolumeExpansion"),
    Age,
  },
  "csidrivers.storage.k8s.io": {
    Name,
    AttachRequired: boolean(flag("spec.attachRequired")),
    PodInfoOnMount: boolean(flag("spec.podInfoOnMount")),
    StorageCapacity: boolean(flag("spec.storageCapacity")),
    TokenRequests: (it) =>
      first(it, "spec.tokenRequests.*") ? all(it, "spec.tokenRequests.*.audience").join(",") : UNSET,
    RequiresRepublish: boolean(flag("spec.requiresRepublish")),
    Modes: joined("spec.volumeLifecycleModes.*", NONE),
    Age,
  },
  "csinodes.storage.k8s.io": { Name, Drivers: integer(count("spec.drivers")), Age },
  "volumeattachments.storage.k8s.io": {
    Name,
    Attacher: { ...Name, cell: field("spec.attacher") },
    PV: field("spec.source.persistentVolumeName"),
    Node: field("spec.nodeName"),
    Attached: boolean(flag("status.attached")),
    Age,
  },
  "volumeattributesclasses.storage.k8s.io": { Name, DriverName: field("driverName"), Age },
  "deviceclasses.resource.k8s.io": { Name, Age },
  "resourceclaimtemplates.resource.k8s.io": { Name, Age },
  "resourceclaims.resource.k8s.io": { Name, State: claimState, Age },
  "resourceslices.resource.k8s.io": {
    Name,
    Node: field("spec.nodeName"),
    Driver: field("spec.driver"),
    Pool: field("spec.pool.name"),
    Age,
  },
  "devicetaintrules.resource.k8s.io": {
    Name,
    Key: field("spec.taint.key"),
    Value: field("spec.taint.value"),
    Effect: field("spec.taint.effect"),
    TimeAdded: since(["spec.taint.timeAdded"]),
    Age,
  },
};
