// How the server's registry treats each kind, apart from what its group's strategy knows: that needs a clock, a user or
// a store. A kind that is not listed has none of these.

import { type Fields, ownValue, valueAt } from "@kubekinds/runtime/internal";
import { isEqual, isSameJson, type KindWithFacts, without } from "@kubekinds/runtime/internal/updates";
import type { Fault } from "../causes.js";
import type { ApiObject } from "../resources.js";
import type { ApiRequest, Write } from "../server.js";
import { adminAccessFaults } from "./admin-access.js";
import { reportIfLocal } from "./api-service.js";
import { CRD_RULES } from "./custom-resource-definition.js";
import * as hooks from "./hooks.js";
import { POD_RULES } from "./pod.js";
import { proofFaults } from "./proof-of-possession.js";
import { customSelectableFields, SELECTABLE_FIELDS, type SelectableFields } from "./selectable-fields.js";

export interface ScalePaths {
  replicas: string[];
  statusReplicas: string[];
  selector?: string[] | undefined;
}

export interface KindRules {
  /** Whether a new object gets generation 1 in this release. If not, it keeps the one that it was sent with. */
  hasGeneration?: (release: number) => boolean;
  isNewGeneration?: (next: ApiObject, old: ApiObject, request: ApiRequest) => boolean | undefined;
  /** A field that a feature gate then drops makes a new generation too. */
  countsGatedFields?: boolean;
  /** A replace of an object that does not exist creates it. */
  createsOnReplace?: boolean;
  /** A replace without a resourceVersion is refused. */
  needsResourceVersion?: boolean;
  /** A deletion replies with the object, and not with a Status. */
  returnsDeleted?: boolean;
  orphansByDefault?: boolean;
  /** For a deletion that does not say what becomes of the dependents. */
  orphanWarning?: string;
  /** The garbage collector does not watch the kind, so a deletion adds no finalizer for it. */
  isNotCollected?: boolean;
  /** generateName is taken as the name, with nothing added. */
  keepsPrefix?: boolean;
  /** A create keeps the status that it is sent with. */
  createsStatus?: boolean;
  /** The first release in which a write to the object itself leaves its status alone. */
  resetsStatusSince?: number;
  /** The fields of the metadata that a write to /status cannot change. */
  statusKeeps?: readonly string[];
  scale?: ScalePaths | undefined;
  selectable?: SelectableFields | undefined;
  /** The rules that need the store, or cryptography. `old` is undefined in a create. */
  faultsOf?: (next: ApiObject, old: ApiObject | undefined, request: ApiRequest) => Fault[] | Promise<Fault[]>;
  /** These change the object, as PrepareForCreate and PrepareForUpdate do. */
  beforeCreate?: (object: never, request: Write, manifest: Fields) => void;
  beforeUpdate?: (next: never, old: never, request: ApiRequest) => void;
  beforeStatusUpdate?: (next: never, old: never, request: ApiRequest) => void;
  /** Puts back what `beforeCreate` has replaced in an object that was read from another cluster. */
  afterRestore?: (object: never, manifest: Fields) => void;
  /** A new object without the defaults that are due only after its strategy has run, if there are any. */
  createdWithoutDefaults?: (object: never) => ApiObject | undefined;
  /** The first deletion only marks the object, in this way, and a controller then empties it. */
  beforeDelete?: (object: never, request: ApiRequest) => void;
  /** That first deletion adds the garbage collector's finalizer too. */
  propagatesWhenMarked?: boolean;
  /** Something besides the finalizers of its metadata keeps the object from going. */
  isHeld?: (object: never) => boolean;
  /** The objects of these names cannot be deleted one by one. */
  permanent?: readonly string[];
  /** The seconds that it has to stop. */
  gracePeriodOf?: (object: never, asked: number | undefined) => number;
}

/** A change to any of these fields makes a new generation. */
function counting(...fields: string[]): KindRules {
  const paths = fields.map((field) => field.split("."));
  return {
    hasGeneration: () => true,
    isNewGeneration: (next, old) => paths.some((path) => !isEqual(valueAt(next, path), valueAt(old, path))),
  };
}

function nameIfNameless({ metadata }: ApiObject, { server }: Write): void {
  metadata.name ||= server.uid();
}

const SPEC = /*#__PURE__*/ counting("spec");
const ALL_METADATA = ["labels", "annotations", "finalizers", "ownerReferences", "deletionTimestamp"];
const SCALE = {
  replicas: ["spec", "replicas"],
  statusReplicas: ["status", "replicas"],
  selector: ["spec", "selector"],
};
const VERSIONED = { needsResourceVersion: true };
const RETURNED = { returnsDeleted: true };
const UPSERTED = { createsOnReplace: true };
const STATUS_ONLY = { statusKeeps: ALL_METADATA };

/** By group, and then by kind. */
const builtIn = (): Record<string, Record<string, KindRules>> => ({
  "": {
    Endpoints: UPSERTED,
    Event: { ...UPSERTED, isNotCollected: true },
    LimitRange: { ...UPSERTED, beforeCreate: nameIfNameless },
    Namespace: { ...RETURNED, ...hooks.NAMESPACE, propagatesWhenMarked: true },
    Node: { createsStatus: true },
    PersistentVolume: { ...RETURNED, ...hooks.PERSISTENT_VOLUME },
    PersistentVolumeClaim: { ...RETURNED, ...hooks.PERSISTENT_VOLUME_CLAIM },
    Pod: { ...RETURNED, ...POD_RULES },
    PodTemplate: { ...RETURNED, ...counting("template") },
    ReplicationController: { ...SPEC, scale: SCALE, orphansByDefault: true },
    ResourceQuota: RETURNED,
    Service: { ...RETURNED, ...UPSERTED, ...hooks.SERVICE },
    ServiceAccount: RETURNED,
  },
  "admissionregistration.k8s.io": {
    MutatingAdmissionPolicy: { ...SPEC, ...VERSIONED },
    MutatingAdmissionPolicyBinding: { ...SPEC, ...VERSIONED },
    MutatingWebhookConfiguration: { ...counting("webhooks"), ...VERSIONED },
    ValidatingAdmissionPolicy: { ...SPEC, ...VERSIONED, ...STATUS_ONLY },
    ValidatingAdmissionPolicyBinding: { ...SPEC, ...VERSIONED },
    ValidatingWebhookConfiguration: { ...counting("webhooks"), ...VERSIONED },
  },
  "apiextensions.k8s.io": { CustomResourceDefinition: { ...SPEC, ...VERSIONED, ...CRD_RULES } },
  "apiregistration.k8s.io": { APIService: { ...VERSIONED, ...STATUS_ONLY, beforeCreate: reportIfLocal } },
  apps: {
    DaemonSet: { ...SPEC, ...hooks.DAEMON_SET },
    Deployment: { ...counting("spec", "metadata.annotations"), scale: SCALE, statusKeeps: ["labels"] },
    ReplicaSet: { ...SPEC, scale: SCALE },
    StatefulSet: { ...SPEC, scale: SCALE },
  },
  batch: { CronJob: SPEC, Job: { ...SPEC, orphansByDefault: true, ...hooks.JOB } },
  "certificates.k8s.io": {
    CertificateSigningRequest: hooks.SIGNING_REQUEST,
    ClusterTrustBundle: VERSIONED,
    PodCertificateRequest: { ...VERSIONED, ...STATUS_ONLY, faultsOf: proofFaults },
  },
  "coordination.k8s.io": { Lease: { ...UPSERTED, ...VERSIONED }, LeaseCandidate: { ...UPSERTED, ...VERSIONED } },
  "discovery.k8s.io": {
    EndpointSlice: { ...counting("addressType", "endpoints", "ports", "metadata.labels"), ...hooks.ENDPOINT_SLICE },
  },
  "flowcontrol.apiserver.k8s.io": {
    FlowSchema: { ...SPEC, ...STATUS_ONLY },
    PriorityLevelConfiguration: { ...SPEC, ...STATUS_ONLY },
  },
  "internal.apiserver.k8s.io": { StorageVersion: { ...VERSIONED, ...STATUS_ONLY } },
  "networking.k8s.io": {
    IPAddress: { keepsPrefix: true },
    Ingress: SPEC,
    IngressClass: SPEC,
    NetworkPolicy: SPEC,
    ServiceCIDR: { ...STATUS_ONLY, resetsStatusSince: 36 },
  },
  "node.k8s.io": { RuntimeClass: { ...UPSERTED, ...VERSIONED } },
  policy: { PodDisruptionBudget: { ...SPEC, ...VERSIONED } },
  "rbac.authorization.k8s.io": {
    ClusterRole: UPSERTED,
    ClusterRoleBinding: UPSERTED,
    Role: UPSERTED,
    RoleBinding: UPSERTED,
  },
  "resource.k8s.io": {
    DeviceClass: { ...SPEC, ...RETURNED },
    DeviceTaintRule: { ...SPEC, ...RETURNED },
    ResourceClaim: { ...RETURNED, ...STATUS_ONLY, faultsOf: adminAccessFaults },
    ResourceClaimTemplate: { ...RETURNED, faultsOf: adminAccessFaults },
    ResourceSlice: { ...SPEC, ...RETURNED, countsGatedFields: true },
  },
  "scheduling.k8s.io": {
    PriorityClass: { ...counting(), permanent: ["system-cluster-critical", "system-node-critical"] },
  },
  "storage.k8s.io": {
    CSIDriver: { ...without(SPEC, "hasGeneration"), ...RETURNED, ...VERSIONED },
    CSINode: { ...RETURNED, ...VERSIONED },
    CSIStorageCapacity: VERSIONED,
    StorageClass: RETURNED,
    VolumeAttachment: { ...RETURNED, ...VERSIONED, ...STATUS_ONLY },
    VolumeAttributesClass: RETURNED,
  },
  "storagemigration.k8s.io": { StorageVersionMigration: { ...VERSIONED, ...STATUS_ONLY } },
});

let table: ReturnType<typeof builtIn> | undefined;

/** Any change outside the metadata makes a new generation of a custom resource. */
function customRules(definition: KindWithFacts, crdVersion: Fields | undefined): KindRules {
  const { replicas, statusReplicas, selector } = definition["~facts"].scale ?? {};
  return {
    ...VERSIONED,
    hasGeneration: () => true,
    isNewGeneration: (next, old) => !isSameJson(without(next, "metadata"), without(old, "metadata")),
    scale: replicas && statusReplicas && { replicas, statusReplicas, selector },
    selectable: customSelectableFields(definition, crdVersion),
  };
}

export function rulesOf(groupKind: string, definition: KindWithFacts, crdVersion: Fields | undefined): KindRules {
  if (definition["~facts"].custom) return customRules(definition, crdVersion);
  const [kind = "", ...group] = groupKind.split(".");
  table ??= builtIn();
  const selectable = ownValue(
    SELECTABLE_FIELDS,
    `${definition.apiVersion.replace(/\/?[^/]*$/, "")}/${definition.kind}`,
  );
  return { ...ownValue(ownValue(table, group.join(".")), kind), selectable: selectable?.() };
}
