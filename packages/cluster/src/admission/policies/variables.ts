// The values of `object`, `oldObject`, `request` and `namespaceObject`, after newActivation in k8s.io/apiserver.
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import { textAt } from "../../field-patterns.js";
import type { AdmissionRequest, Listers } from "../request.js";
import { apiVersionOf, type Resource, resourceOf } from "./matching.js";
import { defineUnknown, withServerFields } from "./server-fields.js";

export interface RequestVariables {
  object: Fields;
  oldObject: Fields | null;
  request: Fields;
  namespaceObject: Fields | null;
}

/** The server gives a Namespace its own name as the request's namespace. */
export function namespaceOfRequest({ member }: AdmissionRequest): string {
  return member.groupKind === "Namespace" ? member.name : member.namespace;
}

function requestVariable(request: AdmissionRequest, matchedVersion: string): Fields {
  const { member, oldObject } = request;
  const { group, version, resource } = resourceOf(request.definition);
  const namespace = namespaceOfRequest(request);
  const value: Fields = {
    kind: { group, version: matchedVersion, kind: member.kind },
    resource: { group, version: matchedVersion, resource },
    requestKind: { group, version, kind: member.kind },
    requestResource: { group, version, resource },
    ...(namespace && { namespace }),
    operation: oldObject ? "UPDATE" : "CREATE",
    dryRun: false,
  };
  if (member.name) value.name = member.name;
  else defineUnknown(value, "name", "the name that the server generates");
  defineUnknown(value, "userInfo", "the user who applies it");
  defineUnknown(value, "options", "the options of the request");
  return value;
}

/** Policies see only some of a Namespace's metadata (CreateNamespaceObject). */
function namespaceVariable({ member, namespaceObject }: AdmissionRequest): Fields | null {
  if (!member.namespace) return null;
  const metadata: Fields = { name: member.namespace };
  const value: Fields = {
    metadata,
    spec: namespaceObject?.spec ?? { finalizers: ["kubernetes"] },
    status: { phase: "Active" },
  };
  const given = namespaceObject?.metadata;
  for (const key of ["generateName", "labels", "annotations", "finalizers"]) {
    if (!isObject(given))
      defineUnknown(metadata, key, `Namespace ${member.namespace}, which is in neither the set nor its context`);
    else if (given[key] !== undefined) metadata[key] = given[key];
  }
  for (const key of ["creationTimestamp", "resourceVersion"])
    defineUnknown(metadata, key, `the ${key} of its Namespace`);
  return value;
}

/** Of the conversions between versions, only that of a CRD without a webhook is known: it changes nothing. */
function convert(object: Fields, resource: Resource, version: string, listers: Listers): void {
  object.apiVersion = apiVersionOf(resource, version);
  const crd = listers.find(
    "CustomResourceDefinition.apiextensions.k8s.io",
    "",
    `${resource.resource}.${resource.group}`,
  );
  if (crd && textAt(listers.stored(crd), "spec", "conversion", "strategy") !== "Webhook") return;
  for (const key of Object.keys(object)) {
    if (!/^(?:apiVersion|kind|metadata)$/.test(key))
      defineUnknown(object, key, `its conversion to ${object.apiVersion}`);
  }
}

/** `version` is the one that the policy's rule names, to which the server converts the objects. */
export function requestVariables(request: AdmissionRequest, version: string, listers: Listers): RequestVariables {
  const resource = resourceOf(request.definition);
  const origin = { groupKind: request.member.groupKind, isCustom: resource.isCustom };
  const previous = request.oldObject;
  const object = withServerFields(request.object, { ...origin, isNew: !previous, previous });
  const oldObject = previous ? withServerFields(previous, { ...origin, isNew: false }) : null;
  if (version !== resource.version)
    for (const each of oldObject ? [object, oldObject] : [object]) convert(each, resource, version, listers);
  return { object, oldObject, request: requestVariable(request, version), namespaceObject: namespaceVariable(request) };
}
