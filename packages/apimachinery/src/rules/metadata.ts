// ObjectMeta has no rule of its own, because the server checks a template's metadata far less than a resource's.
import { type Fields, type Format, FULL, generatedName, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IObjectMeta, IOwnerReference } from "../../generated/types.js";
import { annotations, labels } from "./labels.js";
import { dnsLabel, dnsSubdomain, pathSegment, qualifiedName } from "./names.js";

function verifyName({ name, generateName }: Wire<IObjectMeta>, report: Report, nameFormat: Format): void {
  const earlier = report.issues.length;
  // The server replaces a trailing dash, and with it the character before, to check a prefix as a name.
  if (generateName) nameFormat(generateName.replace(/.-$/s, "a"), report, "generateName");
  if (name) nameFormat(name, report, "name");
  else if (!generateName) report.required("name", "unless generateName is set");
  else if (report.issues.length === earlier) nameFormat(generatedName(generateName), report, "generateName");
}

function verifyOwners(owners: Wire<IOwnerReference>[], report: Report): void {
  let controller: Wire<IOwnerReference> | undefined;
  owners.forEach((owner, index) => {
    const { apiVersion, kind } = owner;
    if (apiVersion && !/^([^/]*\/)?[^/]+$/.test(apiVersion))
      report.invalid([index, "apiVersion"], apiVersion, 'be such as "v1" or "apps/v1"');
    if (kind === "Event" && (apiVersion === "v1" || apiVersion === "/v1"))
      report.invalid([index, "kind"], kind, "be a kind that can own objects");
    // The server drops an exact repeat before it validates.
    if (owner.controller && controller && JSON.stringify(owner) !== JSON.stringify(controller)) {
      report.forbidden([index, "controller"], "on more than one owner");
    } else if (owner.controller) controller = owner;
  });
}

function verifyFinalizers(finalizers: string[], report: Report): void {
  for (const [index, finalizer] of finalizers.entries()) qualifiedName(finalizer, report, [index]);
  if (finalizers.includes("orphan") && finalizers.includes("foregroundDeletion")) {
    report.error("invalid", "", 'has both "orphan" and "foregroundDeletion"; keep one of them');
  }
}

function verifyAllButName(metadata: Wire<IObjectMeta>, report: Report, namespaced: boolean): void {
  // An absent namespace is filled in from the request, and that of a cluster-wide kind is dropped.
  if (namespaced && metadata.namespace) dnsLabel(metadata.namespace, report, "namespace");
  labels(metadata.labels, report, "labels");
  annotations(metadata.annotations, report, "annotations");
  if (metadata.ownerReferences) report.within("ownerReferences", metadata.ownerReferences, verifyOwners);
  if (metadata.finalizers) report.within("finalizers", metadata.finalizers, verifyFinalizers);
}

/** Generated code calls this on the metadata of every kind. */
export function verifyResourceMetadata(
  metadata: Wire<IObjectMeta>,
  report: Report,
  nameFormat: Format = dnsSubdomain,
  namespaced = true,
): true {
  if (report.level !== FULL) return true;
  verifyName(metadata, report, nameFormat);
  verifyAllButName(metadata, report, namespaced);
  return true;
}

/** For an object that a CRD marks as `x-kubernetes-embedded-resource`. It needs no name. */
export function verifyEmbeddedResource(resource: Fields, report: Report): void {
  const { apiVersion, kind, metadata } = resource as {
    apiVersion?: string;
    kind?: string;
    metadata?: Wire<IObjectMeta>;
  };
  if (!apiVersion) report.required("apiVersion", "in an embedded resource");
  else if (apiVersion.split("/").length > 2) report.invalid("apiVersion", apiVersion, 'be such as "v1" or "apps/v1"');
  if (!kind) report.required("kind", "in an embedded resource");
  else if (!/^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/i.test(kind))
    report.invalid("kind", kind, 'be up to 63 letters, digits and "-", starting with a letter');
  if (!metadata) return;
  if (metadata.name) pathSegment(metadata.name, report, "metadata.name");
  if (/[/%]/.test(metadata.generateName ?? ""))
    report.invalid("metadata.generateName", metadata.generateName, 'have no "/" or "%"');
  if ((metadata.generation ?? 0) < 0)
    report.invalid("metadata.generation", metadata.generation, "be 0 or more", "range");
  report.within("metadata", metadata, () => verifyAllButName(metadata, report, true));
}
