// Policies run after the server has filled in an object, so they can read what no manifest tells. Such a field holds an
// Unknown, which fails only an expression whose result depends on it.

import { readJson, Unknown } from "@kubekinds/cel/internal/evaluator";
import type { IService } from "@kubekinds/core-v1";
import { type Fields, formatField, isObject, type PathSegment, toPlain, valueAt } from "@kubekinds/runtime/internal";

type Paths = PathSegment[][];

const UID_LABELS = ["batch.kubernetes.io/controller-uid", "controller-uid"];

/** Whether the field is even there is unknown too. `what` completes "it depends on". */
export function defineUnknown(target: object, key: string, what: string): void {
  Object.defineProperty(target, key, {
    enumerable: true,
    configurable: true,
    get: () => {
      throw new Unknown(what);
    },
  });
}

function allocatedToService({ spec = {} }: IService): Paths {
  if (spec.type === "ExternalName") return [];
  const isBalanced = spec.type === "LoadBalancer";
  const hasNodePorts = spec.type === "NodePort" || (isBalanced && spec.allocateLoadBalancerNodePorts !== false);
  return [
    ...["clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy"].map((name) => ["spec", name]),
    ...(hasNodePorts ? (spec.ports ?? []).map((_, index) => ["spec", "ports", index, "nodePort"]) : []),
    ...(isBalanced && spec.externalTrafficPolicy === "Local" ? [["spec", "healthCheckNodePort"]] : []),
  ];
}

function generatedForJob({ spec }: Fields): Paths {
  if ((spec as Fields | undefined)?.manualSelector) return [];
  return [["spec", "selector"], ...UID_LABELS.map((label) => ["spec", "template", "metadata", "labels", label])];
}

/** By kind, the fields that the server is sure to set if the manifest does not. */
const SERVER_FIELDS: Record<string, (object: never) => Paths> = {
  Service: allocatedToService,
  "Job.batch": generatedForJob,
  PersistentVolume: () => [["metadata", "finalizers"]],
  PersistentVolumeClaim: () => [["metadata", "finalizers"]],
  "CertificateSigningRequest.certificates.k8s.io": () => ["username", "uid", "groups"].map((name) => ["spec", name]),
};

export interface Origin {
  groupKind: string;
  isCustom: boolean;
  /** A new object is mutated as it was sent, and validated once the server has prepared it for storage. */
  stage: "sent" | "prepared" | "stored";
  /** On an update, the server keeps what it has set before. */
  previous?: Fields | undefined;
}

/** A copy of a stored object, as the CEL value that a policy sees. */
export function withServerFields(stored: Fields, { groupKind, isCustom, stage, previous }: Origin): Fields {
  const object = readJson(toPlain(stored)) as Fields;
  const metadata = object.metadata as Fields;
  if (stage === "sent") {
    defineUnknown(metadata, "managedFields", "metadata.managedFields, which the server sets");
    return object;
  }
  const metadataFields = [
    "name",
    "uid",
    "creationTimestamp",
    "managedFields",
    ...(stage === "stored" ? ["resourceVersion"] : []),
  ];
  const paths = [
    ...metadataFields.map((name) => ["metadata", name]),
    ...(SERVER_FIELDS[groupKind]?.(object as never) ?? []),
  ];
  for (const path of paths) {
    const parent = valueAt(object, path.slice(0, -1));
    if (isObject(parent))
      parent[path.at(-1) as string] ||=
        valueAt(previous, path) || new Unknown(`${formatField(path)}, which the server sets`);
  }
  if (metadata.generation === undefined)
    defineUnknown(metadata, "generation", "metadata.generation, which the server sets");
  if (!isCustom && object.spec && !object.status) defineUnknown(object, "status", "status, which the cluster sets");
  return object;
}
