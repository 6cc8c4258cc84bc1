// A create, in the server's order: field management, mutating admission, defaults of the kind, validation, validating
// admission, storage.

import { type Fields, show } from "@kubekinds/runtime/internal";
import { prepareForCreate } from "@kubekinds/runtime/internal/updates";
import { CRD_GROUP_KIND } from "../kinds/registry.js";
import * as admission from "./admit.js";
import { type Decoded, decode, normalized, placeObject, toStoredForm } from "./decode.js";
import { recordUpdate } from "./managed-fields.js";
import { findStored, persistNormalized } from "./persist.js";
import { type ApiObject, resetsStatus } from "./resources.js";
import type { Result, Write } from "./server.js";
import { detailsOf, notAllowed, notFound, StatusError } from "./status.js";
import { issuesOf, refuseByKind, refuseIfInvalid, warnOf, withAppliedNulls, withoutManagedFields } from "./verdict.js";

/** No vowels, so that no word can form, and no digits that look like vowels. */
const SUFFIX_CHARACTERS = "bcdfghjklmnpqrstvwxz2456789";
const MAX_PREFIX_LENGTH = 58;

const SYSTEM_FIELDS = [
  "uid",
  "creationTimestamp",
  "deletionTimestamp",
  "deletionGracePeriodSeconds",
  "selfLink",
] as const;

function unusedName(write: Write, prefix: string): string {
  const draw = (): string => SUFFIX_CHARACTERS[write.server.random(SUFFIX_CHARACTERS.length)] as string;
  for (;;) {
    const name = prefix.slice(0, MAX_PREFIX_LENGTH) + Array.from({ length: 5 }, draw).join("");
    if (!findStored({ ...write, name })) return name;
  }
}

function refuseIfDefinitionIsDeleted(write: Write): void {
  const { server, resource } = write;
  const name = `${resource.plural}.${resource.group}`;
  if (!resource.crd || !server.storage.find({ groupKind: CRD_GROUP_KIND, namespace: "", name })?.isDeleting) return;
  const message = `no ${resource.kind} can be created while its CRD is being deleted`;
  throw server.context.release < 33
    ? notAllowed(message, detailsOf(resource, ""))
    : new StatusError(403, "Forbidden", message, detailsOf(resource, ""));
}

/** Names a new object and validates it. `written` is what the rules are to see of it. */
export async function validateNew(write: Write, object: ApiObject, manifest: Fields, written: Fields): Promise<void> {
  const { metadata } = object;
  if (!metadata.name && metadata.generateName)
    metadata.name = write.resource.rules.keepsPrefix ? metadata.generateName : unusedName(write, metadata.generateName);

  const identity = { name: metadata.name, namespace: metadata.namespace, uid: undefined, ...write.origin };
  const issues = issuesOf(write, withoutManagedFields(written, identity));
  write.server.allocator.assign(write, object, true, issues);
  refuseIfInvalid(write, object, withAppliedNulls(write, manifest, issues));
  await refuseByKind(write, object);
  warnOf(write, issues);
}

/** Gives the object what the server sets itself. */
export function prepare(write: Write, object: ApiObject, manifest: Fields): void {
  const { server, resource } = write;
  const { strategy, rules } = resource;
  Object.assign(object.metadata, { uid: write.origin?.uid ?? server.uid(), creationTimestamp: server.now() });
  if (rules.hasGeneration?.(server.context.release)) object.metadata.generation = 1;
  if (resetsStatus(resource, server.context.release) && !rules.createsStatus) delete object.status;
  if (strategy.prepareForCreate) prepareForCreate(strategy, toStoredForm(write, object), server.context);
  rules.beforeCreate?.(object as never, write, manifest);
}

export function refuseIfNamespaceIsMissing({ server, namespace }: Write): void {
  if (namespace && !server.storage.find({ groupKind: "Namespace", namespace: "", name: namespace }))
    throw notFound({ group: "", kind: "Namespace", plural: "namespaces" }, namespace);
}

export function alreadyExists(write: Write, name = ""): StatusError {
  const { resource } = write;
  const state = findStored({ ...write, name })?.isDeleting ? "is still being deleted" : "already exists";
  return new StatusError(409, "AlreadyExists", `${resource.kind} ${show(name)} ${state}`, detailsOf(resource, name));
}

/** For an object that has its managedFields. It is undefined if another request has taken the name meanwhile. */
export async function createDecoded(write: Write, { manifest, object }: Decoded): Promise<ApiObject | undefined> {
  refuseIfDefinitionIsDeleted(write);
  const name = object.metadata.name ?? "";
  const attributes = { ...write, operation: "CREATE", name, object, oldObject: undefined } as const;
  const mutated = (await admission.mutate(attributes)) as ApiObject;
  await validateNew(write, mutated, manifest, mutated === object ? manifest : mutated);
  prepare(write, mutated, manifest);
  const prepared = normalized(write.server, mutated);
  const named = { ...attributes, name: mutated.metadata.name as string, object: prepared };
  await admission.validate(named);

  if (findStored(named)) return undefined;
  // Its Namespace or its CRD may have gone while a webhook was awaited, and nothing would ever delete it.
  refuseIfNamespaceIsMissing(write);
  refuseIfDefinitionIsDeleted(write);
  // Another Service may have asked for the same address while admission was awaited.
  write.server.allocator.assign(write, prepared, true);
  return persistNormalized(write, undefined, prepared, write.dryRun);
}

export async function create(write: Write, body: unknown): Promise<Result> {
  const decoded = decode(write, body);
  const { metadata } = decoded.object;
  for (const field of SYSTEM_FIELDS) delete metadata[field];
  placeObject(write, decoded.object);
  const hasVersion = /^0*[1-9]\d*$/.test(metadata.resourceVersion ?? "");
  recordUpdate(write, undefined, decoded);
  // Only storage objects to a resourceVersion, so all else is judged first, and a dry run passes.
  const created = await createDecoded(hasVersion ? { ...write, dryRun: true } : write, decoded);
  if (hasVersion && !write.dryRun) throw new StatusError(500, "", "a new object must have no resourceVersion");
  if (created) return { status: 201, body: created };
  throw alreadyExists(write, metadata.name);
}
