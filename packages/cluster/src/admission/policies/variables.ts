// The values of `object`, `oldObject`, `request` and `namespaceObject`, after newActivation in k8s.io/apiserver.

import { readJson } from "@kubekinds/cel/internal/evaluator";
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import { without } from "@kubekinds/runtime/internal/updates";
import { convertBuiltIn } from "../../conversion/built-in.js";
import { textAt } from "../../field-patterns.js";
import { CRD_GROUP_KIND } from "../../kinds/registry.js";
import type { Listers } from "../listers.js";
import { decodePatched } from "../patched.js";
import type { AdmissionRequest, Phase } from "../request.js";
import { apiVersionOf, resourceOf } from "./matching.js";
import { defineUnknown, withServerFields } from "./server-fields.js";

export interface RequestVariables {
  object: Fields | null;
  oldObject: Fields | null;
  request: Fields;
  namespaceObject: Fields | null;
}

/** The server gives a Namespace its own name as the request's namespace. */
export function namespaceOfRequest({ groupKind, name, namespace }: AdmissionRequest): string {
  return groupKind === "Namespace" ? name : namespace;
}

/** An admission.k8s.io AdmissionRequest without its uid and its objects. */
export function describeRequest(request: AdmissionRequest, matchedVersion: string): Fields {
  const { name, operation, subresource, definition, client } = request.attributes;
  const { group, version, resource, kind } = resourceOf(definition);
  const namespace = namespaceOfRequest(request);
  const scale = subresource === "scale" ? { group: "autoscaling", version: "v1", kind: "Scale" } : undefined;
  const value: Fields = {
    kind: scale ?? { group, version: matchedVersion, kind },
    resource: { group, version: matchedVersion, resource },
    requestKind: scale ?? { group, version, kind },
    requestResource: { group, version, resource },
    ...(subresource && { subResource: subresource, requestSubResource: subresource }),
    ...(name && { name }),
    ...(namespace && { namespace }),
    operation,
    dryRun: false,
    ...client,
  };
  if (client) return value;
  if (!name) defineUnknown(value, "name", "the name that the server generates");
  defineUnknown(value, "userInfo", "the user who applies it");
  defineUnknown(value, "options", "the options of the request");
  return value;
}

/** Policies see only some of a Namespace's metadata (CreateNamespaceObject). */
function namespaceVariable(request: AdmissionRequest, listers: Listers): Fields | null {
  const { namespace } = request;
  if (!namespace) return null;
  const { metadata: given, spec = { finalizers: ["kubernetes"] }, status } = listers.namespaceOf(request) ?? {};
  if (listers.live) return { metadata: without(given as Fields, "managedFields", "ownerReferences"), spec, status };
  const metadata: Fields = { name: namespace };
  for (const key of ["generateName", "labels", "annotations", "finalizers"]) {
    if (!isObject(given))
      defineUnknown(metadata, key, `Namespace ${namespace}, which is in neither the set nor its context`);
    else if (given[key] !== undefined) metadata[key] = given[key];
  }
  for (const key of ["creationTimestamp", "resourceVersion"])
    defineUnknown(metadata, key, `the ${key} of its Namespace`);
  return { metadata, spec, status: { phase: "Active" } };
}

/** Undefined where only a cluster can convert it. Without a webhook, a custom resource changes only its apiVersion. */
export function inVersion(
  object: Fields,
  version: string,
  request: AdmissionRequest,
  listers: Listers,
): Fields | undefined {
  const { definition, subresource } = request.attributes;
  const resource = resourceOf(definition);
  const apiVersion = apiVersionOf(resource, version);
  if (object.apiVersion === apiVersion || subresource === "scale") return object;
  if (listers.live) return listers.live.convert(object, apiVersion);
  if (!resource.isCustom) {
    const converted = convertBuiltIn(object, apiVersion, listers.release);
    return [decodePatched(converted, converted, false, listers)].find(isObject);
  }
  const crd = listers.get(CRD_GROUP_KIND, "", `${resource.resource}.${resource.group}`);
  return crd && textAt(crd, "spec", "conversion", "strategy") !== "Webhook" ? { ...object, apiVersion } : undefined;
}

/** `version` is the one that the policy's rule names, to which the server converts the objects. */
export function requestVariables(
  request: AdmissionRequest,
  version: string,
  phase: Phase,
  listers: Listers,
): RequestVariables {
  const { groupKind, object, oldObject } = request;
  const resource = resourceOf(request.attributes.definition);
  const variableOf = (stored: Fields | undefined, previous?: Fields): Fields | null => {
    if (!stored) return null;
    const converted = inVersion(stored, version, request, listers);
    if (listers.live) return readJson(converted) as Fields;
    const stage = oldObject ? "stored" : phase === "mutate" ? "sent" : "prepared";
    const value = withServerFields(converted ?? stored, { groupKind, isCustom: resource.isCustom, stage, previous });
    if (converted) return value;
    value.apiVersion = apiVersionOf(resource, version);
    for (const key of Object.keys(value))
      if (!/^(?:apiVersion|kind|metadata)$/.test(key))
        defineUnknown(value, key, `its conversion to ${value.apiVersion}`);
    return value;
  };
  return {
    object: variableOf(object, oldObject),
    oldObject: variableOf(oldObject),
    request: describeRequest(request, version),
    namespaceObject: namespaceVariable(request, listers),
  };
}
