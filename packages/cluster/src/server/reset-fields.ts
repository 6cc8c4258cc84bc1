// The fields that a write gives nobody a claim on, since the server takes them from the stored object (GetResetFields).

import { ownValue } from "@kubekinds/runtime/internal";
import { type FieldSet, setOfPaths } from "@kubekinds/runtime/internal/updates";
import { ensure } from "../store/identity.js";
import type { ApiResource } from "./resources.js";

const SPEC_AND_METADATA = { status: "spec metadata" };

/** By kind, and then by subresource. Otherwise an object's own write resets `status`, and one to /status `spec`. */
const RESET_FIELDS: Record<string, Record<string, string>> = {
  APIService: SPEC_AND_METADATA,
  CertificateSigningRequest: { "": "spec status", status: "spec status.conditions" },
  CustomResourceDefinition: SPEC_AND_METADATA,
  Deployment: { status: "spec metadata.labels" },
  FlowSchema: SPEC_AND_METADATA,
  Namespace: { finalize: "status" },
  Pod: { status: "spec metadata.deletionTimestamp metadata.ownerReferences" },
  PodCertificateRequest: { "": "" },
  PriorityLevelConfiguration: SPEC_AND_METADATA,
  // Its strategy lists them under a group that does not exist.
  ServiceCIDR: { "": "", status: "" },
  StorageVersion: SPEC_AND_METADATA,
  StorageVersionMigration: SPEC_AND_METADATA,
  ValidatingAdmissionPolicy: SPEC_AND_METADATA,
  VolumeAttachment: SPEC_AND_METADATA,
};

const sets: Map<string, FieldSet> = new Map();

export function resetFieldsOf({ kind, strategy, subresources }: ApiResource, subresource: string): FieldSet {
  if (!subresources.includes("status") || subresource === "scale") return undefined;
  const own = strategy.custom ? undefined : ownValue(RESET_FIELDS, kind);
  const fields = ownValue(own, subresource) ?? (subresource ? "spec" : "status");
  if (!fields) return undefined;
  return ensure(sets, fields, () => setOfPaths(fields.split(" ").map((field) => field.split("."))));
}
