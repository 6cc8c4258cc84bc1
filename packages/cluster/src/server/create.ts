// A create, in the server's order: field management, mutating admission, defaults of the kind, validation, validating
// admission, storage.

import { type Fields, show, toPlain } from "@kubekinds/runtime/internal";
import { prepareForCreate } from "@kubekinds/runtime/internal/updates";
import { CRD_GROUP_KIND } from "../kinds/registry.js";
import * as admission from "./admit.js";
import { type Decoded, decode, normalized, placeObject, toStoredForm } from "./decode.js";
import { recordUpdate } from "./managed-fields.js";
import { findStored, persistNormalized } from "./persist.js";
import { type ApiObject, resetsStatus } from "./resources.js";
import { isRestored, type Result, type Write } from "./server.js";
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
  if (isRestored(write)) return;
  const { server, resource } = write;
  const name = `${resource.plural}.${resource.group}`;
  if (!resource.crd || !server.storage.find({ groupKind: CRD_GROUP_KIND, namespace: "", name })?.isDeleting) return;
  const message = `no ${resource.kind} can be created while its CRD is being deleted`;
  throw server.context.release < 33
    ? notAllowed(message, detailsOf(resource, ""))
    : new StatusError(403, "Forbidden", message, detailsOf(resource, ""));
}

/** Gives the object what the server sets itself. */
function prepare(write: Write, object: ApiObject, manifest: Fields): ApiObject {
  const { server, resource } = write;
  const { strategy, rules } = resource;
  const { generation, creationTimestamp } = object.metadata;
  const status = isRestored(write) && manifest.status ? toPlain(object.status) : undefined;
  Object.assign(object.metadata, { uid: write.origin?.uid ?? server.uid(), creationTimestamp: server.now() });
  if (rules.hasGeneration?.(server.context.release)) object.metadata.generation = 1;
  if (resetsStatus(resource, server.context.release) && !rules.createsStatus) delete object.status;
  if (strategy.prepareForCreate) prepareForCreate(strategy, toStoredForm(write, object), server.context);
  rules.beforeCreate?.(object as never, write, manifest);
  if (status) object.status = status;
  if (isRestored(write))
    Object.assign(object.metadata, generation && { generation }, creationTimestamp && { creationTimestamp });
  return normalized(server, object);
}

/** For an object that has its managedFields. It is undefined if another request has taken the name meanwhile. */
export async function createDecoded(write: Write, { manifest, object }: Decoded): Promise<ApiObject | undefined> {
  refuseIfDefinitionIsDeleted(write);
  const name = object.metadata.name ?? "";
  const attributes = { ...write, operation: "CREATE", name, object, oldObject: undefined } as const;
  const mutated = isRestored(write) ? object : ((await admission.mutate(attributes)) as ApiObject);
  const { metadata } = mutated;
  if (!metadata.name && metadata.generateName)
    metadata.name = write.resource.rules.keepsPrefix ? metadata.generateName : unusedName(write, metadata.generateName);

  const identity = { name: metadata.name, namespace: metadata.namespace, uid: undefined, ...write.origin };
  const issues = issuesOf(write, withoutManagedFields(mutated === object ? manifest : mutated, identity));
  write.server.allocator.assign(write, mutated, true, issues);
  refuseIfInvalid(write, mutated, withAppliedNulls(write, manifest, issues));
  await refuseByKind(write, mutated);
  warnOf(write, issues);
  const prepared = prepare(write, mutated, manifest);
  const named = { ...attributes, name: metadata.name as string, object: prepared };
  if (!isRestored(write)) await admission.validate(named);

  if (findStored(named)) return undefined;
  // Its Namespace or its CRD may have gone while a webhook was awaited, and nothing would ever delete it.
  const { server, namespace } = write;
  if (namespace && !server.storage.find({ groupKind: "Namespace", namespace: "", name: namespace }))
    throw notFound({ group: "", kind: "Namespace", plural: "namespaces" }, namespace);
  refuseIfDefinitionIsDeleted(write);
  // Another Service may have asked for the same address while admission was awaited.
  write.server.allocator.assign(write, prepared, true);
  return persistNormalized(write, undefined, prepared, write.dryRun);
}

export async function create(write: Write, body: unknown): Promise<Result> {
  const { resource } = write;
  const decoded = decode(write, body);
  const { metadata } = decoded.object;
  for (const field of isRestored(write) ? [] : SYSTEM_FIELDS) delete metadata[field];
  placeObject(write, decoded.object);
  const hasVersion = /^0*[1-9]\d*$/.test(metadata.resourceVersion ?? "");
  if (!isRestored(write)) recordUpdate(write, undefined, decoded);
  // Only storage objects to a resourceVersion, so all else is judged first, and a dry run passes.
  const created = await createDecoded(hasVersion ? { ...write, dryRun: true } : write, decoded);
  if (hasVersion && !write.dryRun) throw new StatusError(500, "", "a new object must have no resourceVersion");
  if (created) return { status: 201, body: created };
  const name = metadata.name ?? "";
  const state = findStored({ ...write, name })?.isDeleting ? "is still being deleted" : "already exists";
  throw new StatusError(409, "AlreadyExists", `${resource.kind} ${show(name)} ${state}`, detailsOf(resource, name));
}
