// The holder of an ObjectMeta picks its rule, because the server checks a template's metadata far less than a resource's.
import {
  eachIn,
  FIELDS,
  type Fields,
  type Format,
  FULL,
  generatedName,
  type Report,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IObjectMeta, IOwnerReference } from "../../generated/types.js";
import { verifyFinalizers } from "./finalizers.js";
import { annotations, labels } from "./labels.js";
import { dnsLabel, pathSegment, qualifiedName } from "./names.js";

/**
 * A generateName is checked as a name. `maskTrailingDash` first puts one letter in place of a final dash and the
 * character before it.
 */
function verifyPrefix(prefix: string, context: RuleContext, nameFormat: Format): void {
  const mayBeDots = nameFormat === pathSegment && /^\.+$/.test(prefix);
  if (!mayBeDots) nameFormat(prefix.replace(/[^/%]-$/, "a"), context, "generateName");
}

function verifyName({ name, generateName }: Wire<IObjectMeta>, context: RuleContext, nameFormat: Format): void {
  const { issues } = context as Report;
  const earlier = issues.length;
  if (generateName) verifyPrefix(generateName, context, nameFormat);
  if (name) nameFormat(name, context, "name");
  else if (!generateName) context.required("name", "unless generateName is set");
  else if (issues.length === earlier) nameFormat(generatedName(generateName), context, "generateName");
}

export function verifyOwner({ apiVersion, kind }: Wire<IOwnerReference>, context: RuleContext): void {
  if (apiVersion && !/^([^/]*\/)?[^/]+$/.test(apiVersion))
    context.invalid("apiVersion", apiVersion, 'be such as "v1" or "apps/v1"');
  if (kind === "Event" && (apiVersion === "v1" || apiVersion === "/v1"))
    context.invalid("kind", kind, "be a kind that can own objects");
}

function verifyOwners(owners: Wire<IOwnerReference>[], context: RuleContext): void {
  eachIn(context, "ownerReferences", owners, verifyOwner);
  if (owners.length < 2) return;
  const seen = new Set<string>();
  let controllers = 0;
  owners.forEach(({ apiVersion, kind, name, uid, controller, blockOwnerDeletion }, index) => {
    const identity = JSON.stringify([apiVersion, kind, name, uid, controller, blockOwnerDeletion]);
    if (seen.has(identity))
      context.warn(
        "duplicate",
        ["ownerReferences", index],
        "repeats an earlier owner; a create drops it, and server-side apply refuses it",
      );
    else if (controller && controllers++)
      context.forbidden(["ownerReferences", index, "controller"], "on more than one owner");
    seen.add(identity);
  });
}

function verifyAllButName(
  metadata: Wire<IObjectMeta>,
  context: RuleContext,
  finalizerFormat: Format,
  namespaced: boolean,
  keepsGeneration: boolean,
): void {
  for (const key in metadata) {
    if (key === "name" || metadata[key as keyof typeof metadata] == null) continue;
    if (key === "labels") labels(metadata.labels, context, key);
    else if (key === "annotations") annotations(metadata.annotations, context, key);
    // An absent namespace is filled in from the request, and that of a cluster-wide kind is dropped.
    else if (key === "namespace" && namespaced && metadata.namespace) dnsLabel(metadata.namespace, context, key);
    else if (key === "generation" && keepsGeneration && (metadata.generation as number) < 0)
      context.rule("minimum", { limit: 0 }).invalid(key, metadata.generation, "be at least 0", "range");
    else if (key === "ownerReferences") verifyOwners(metadata.ownerReferences ?? [], context);
    else if (key === "finalizers") verifyFinalizers(metadata.finalizers ?? [], context, finalizerFormat);
  }
}

/**
 * The step of every kind's validator that checks its metadata. A patch may have any name, since its target has one. It
 * leaves managedFields alone: the server rewrites them on a create, and drops what it cannot read.
 */
export function verifyResourceMetadata(
  metadata: Wire<IObjectMeta>,
  report: Report,
  nameFormat: Format,
  finalizerFormat: Format,
  namespaced: boolean,
  keepsGeneration: boolean,
): true {
  if (report.level === FULL) verifyName(metadata, report, nameFormat);
  if (report.level >= FIELDS) verifyAllButName(metadata, report, finalizerFormat, namespaced, keepsGeneration);
  return true;
}

/** Whether the object was read back from a cluster, and so may show what no create could set. */
export function isStored(metadata: Wire<IObjectMeta> | null | undefined): boolean {
  return !!(metadata?.uid && metadata.resourceVersion);
}

/** For an object that a CRD marks as `x-kubernetes-embedded-resource`. It needs no name. */
export function verifyEmbeddedResource(resource: Fields, context: RuleContext): void {
  const { apiVersion, kind, metadata } = resource as {
    apiVersion?: string;
    kind?: string;
    metadata?: Wire<IObjectMeta>;
  };
  if (!apiVersion) context.required("apiVersion", "in an embedded resource");
  else if (apiVersion.split("/").length > 2) context.invalid("apiVersion", apiVersion, 'be such as "v1" or "apps/v1"');
  if (!kind) context.required("kind", "in an embedded resource");
  else if (!/^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/i.test(kind))
    context.invalid("kind", kind, 'be up to 63 letters, digits and "-", starting with a letter');
  if (metadata) context.within("metadata", metadata, verifyAnyMetadata);
}

/** What the server demands of metadata whose kind it does not know. */
export function verifyAnyMetadata(metadata: Wire<IObjectMeta>, context: RuleContext): void {
  if (metadata.name) pathSegment(metadata.name, context, "name");
  if (metadata.generateName) verifyPrefix(metadata.generateName, context, pathSegment);
  verifyAllButName(metadata, context, qualifiedName, true, true);
}
