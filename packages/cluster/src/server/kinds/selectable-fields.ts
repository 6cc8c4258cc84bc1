// The fields that a field selector can name, besides the name and the namespace.

import { type Fields, valueAt } from "@kubekinds/runtime/internal";
import type { KindWithFacts } from "@kubekinds/runtime/internal/updates";
import { textAt, textsAt } from "../../field-patterns.js";

export type SelectableFields = Record<string, (object: Fields) => string>;

/** An absent field reads as its zero value. */
function at(field: string, zero = ""): SelectableFields[string] {
  const path = field.split(".");
  return (object) => String(valueAt(object, path) ?? zero);
}

function named(...fields: string[]): SelectableFields {
  return Object.fromEntries(fields.map((field) => [field, at(field)]));
}

function referenceAt(field: string): SelectableFields {
  const parts = ["kind", "namespace", "name", "uid", "apiVersion", "resourceVersion", "fieldPath"];
  return named(...parts.map((part) => `${field}.${part}`), "reason", "type");
}

/** By group and kind. */
export const SELECTABLE_FIELDS: Record<string, () => SelectableFields> = {
  "/Event": () => ({
    ...referenceAt("involvedObject"),
    ...named("reportingComponent"),
    source: (event) => textAt(event, "source", "component") ?? textAt(event, "reportingComponent") ?? "",
  }),
  "/Namespace": () => named("status.phase"),
  "/Node": () => ({ "spec.unschedulable": at("spec.unschedulable", "false") }),
  "/Pod": () => ({
    ...named("spec.nodeName", "spec.restartPolicy", "spec.schedulerName", "spec.serviceAccountName"),
    ...named("status.phase", "status.podIP", "status.nominatedNodeName"),
    // The server takes this name, and has no value for it.
    "status.podIPs": () => "",
    "spec.host": at("spec.nodeName"),
    "spec.hostNetwork": at("spec.hostNetwork", "false"),
  }),
  "/ReplicationController": () => ({ "status.replicas": at("status.replicas", "0") }),
  "/Secret": () => named("type"),
  "/Service": () => named("spec.clusterIP", "spec.type"),
  "batch/Job": () => ({ "status.successful": at("status.succeeded", "0") }),
  "certificates.k8s.io/CertificateSigningRequest": () => named("spec.signerName"),
  "certificates.k8s.io/ClusterTrustBundle": () => named("spec.signerName"),
  "certificates.k8s.io/PodCertificateRequest": () => named("spec.signerName", "spec.podName", "spec.nodeName"),
  "events.k8s.io/Event": () => ({ ...referenceAt("regarding"), ...named("reportingController") }),
  "resource.k8s.io/ResourceSlice": () => named("spec.nodeName", "spec.driver"),
};

export function customSelectableFields(definition: KindWithFacts, crdVersion: Fields | undefined): SelectableFields {
  const ofCrd = textsAt(crdVersion, "selectableFields.*.jsonPath").map(({ value }) => value.slice(1));
  return named(...(crdVersion ? ofCrd : (definition["~facts"].selectableFields ?? [])));
}
