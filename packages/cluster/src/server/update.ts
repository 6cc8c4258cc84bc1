// A replace or a patch, of an object or of its status. As in the real server, nothing is locked: a write whose object
// has changed while admission was awaited starts again.

import type { Issue } from "@kubekinds/runtime";
import { type Fields, show, toPlain } from "@kubekinds/runtime/internal";
import { isEqual } from "@kubekinds/runtime/internal/updates";
import * as admission from "./admit.js";
import { createDecoded } from "./create.js";
import {
  type Decoded,
  decode,
  dropGatedFields,
  normalized,
  placeObject,
  roundTripped,
  toStoredForm,
} from "./decode.js";
import { keepTimesIfUnchanged, recordUpdate } from "./managed-fields.js";
import { decodeOver } from "./patch.js";
import { commit, findStored, persistNormalized, readAs } from "./persist.js";
import { type ApiObject, resetsStatus } from "./resources.js";
import type { ApiRequest, Result, Write } from "./server.js";
import { conflict, type Fault, invalid, notFound, StatusError } from "./status.js";
import type { StoredObject } from "./storage.js";
import {
  issuesOf,
  refuseByKind,
  refuseIfInvalid,
  warnOf,
  withAppliedNulls,
  withFaultsOfNewValues,
  withoutManagedFields,
} from "./verdict.js";

/** A webhook that changes the object that it is asked about would otherwise keep a write going for ever. */
const MAX_ATTEMPTS = 1000;

/** `attempt` gives undefined if the object has changed under it. */
export async function untilStored(write: ApiRequest, attempt: () => Promise<Result | undefined>): Promise<Result> {
  for (let attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
    const result = await attempt();
    if (result) return result;
  }
  throw conflict(write.resource, write.name, `has changed during each of ${MAX_ATTEMPTS} attempts to write it`);
}

/** 0 if it has none. */
function versionOf({ metadata }: ApiObject): number {
  const given = metadata.resourceVersion ?? "";
  if (!/^\d*$/.test(given)) throw new StatusError(500, "", `the resourceVersion ${show(given)} is no number`);
  return Number(given);
}

function checkVersion({ resource, name }: Write, live: ApiObject, object: ApiObject): void {
  const given = versionOf(object);
  if (given === 0 && resource.rules.needsResourceVersion) {
    const fault: Fault = {
      path: ["metadata", "resourceVersion"],
      code: "invalid",
      message: "is required to replace it",
    };
    throw invalid({ group: resource.group, kind: resource.plural }, name, [fault]);
  }
  if (given !== 0 && given !== versionOf(live))
    throw conflict(resource, name, `has changed since resourceVersion ${given}; read it again, and redo the change`);
}

function copyField(target: Fields, source: Fields, field: string): void {
  if (source[field] === undefined) delete target[field];
  else target[field] = toPlain(source[field]);
}

/** Takes from the stored object whatever this write cannot change. */
function prepare(write: Write, live: ApiObject, object: ApiObject): ApiObject {
  const { server, resource, subresource } = write;
  const { strategy, rules } = resource;
  const { metadata } = object;
  // Otherwise nothing reads the object before it is normalized, or a strategy takes it, and both drop them.
  if (subresource || rules.beforeUpdate) dropGatedFields(write, object);
  for (const field of ["creationTimestamp", "generation", "resourceVersion"]) copyField(metadata, live.metadata, field);
  metadata.uid ??= live.metadata.uid as string;
  if (live.metadata.deletionTimestamp) metadata.deletionTimestamp = live.metadata.deletionTimestamp;
  if (metadata.deletionGracePeriodSeconds === undefined)
    copyField(metadata, live.metadata, "deletionGracePeriodSeconds");
  if (subresource === "status") {
    for (const field of Object.keys({ ...live, ...object }))
      if (field !== "status" && field !== "metadata") copyField(object, live, field);
    const fixed = strategy.custom ? Object.keys({ ...live.metadata, ...metadata }) : (rules.statusKeeps ?? []);
    for (const field of fixed) if (field !== "managedFields") copyField(metadata, live.metadata, field);
    rules.beforeStatusUpdate?.(object as never, live as never, write);
  } else {
    if (resetsStatus(resource, server.context.release)) copyField(object, live, "status");
    if (strategy.prepareForUpdate && subresource !== "finalize") {
      const [next, previous] = [object, toPlain(live) as ApiObject].map((each) => toStoredForm(write, each));
      strategy.prepareForUpdate(next as never, previous as never, server.context);
    }
    rules.beforeUpdate?.(object as never, live as never, write);
  }
  return object;
}

function judge(write: Write, live: ApiObject, manifest: Fields, next: ApiObject): Issue[] {
  const previous = withoutManagedFields(live);
  const { namespace } = next.metadata;
  if (write.subresource === "finalize") return issuesOf(write, withoutManagedFields(next));
  if (write.subresource !== "status")
    return withFaultsOfNewValues(
      write,
      next,
      issuesOf(write, withoutManagedFields(manifest, { namespace }), { previous }),
    );
  const object = withoutManagedFields(next);
  const issues = issuesOf(write, object, { previous, subresource: "status" });
  if (isEqual(object.metadata, previous.metadata)) return issues;
  return [...issuesOf(write, object, { previous }).filter(({ path }) => path[0] === "metadata"), ...issues];
}

/** The server compares a custom resource as free-form data, in which an empty `annotations` is a change from none. */
function appliesEmptyMetadata({ resource, patchType }: Write, { metadata }: Fields): boolean {
  const isEmpty = (value: unknown): boolean => typeof value === "object" && !!value && Object.keys(value).length === 0;
  return !!resource.strategy.custom && patchType === "apply" && Object.values(metadata as Fields).some(isEmpty);
}

/** An object that is being deleted goes with its last finalizer, unless it still has time to stop. */
function isReleased({ resource }: Write, { metadata: old }: ApiObject, next: ApiObject): boolean {
  const isHeld = next.metadata.finalizers?.length || resource.rules.isHeld?.(next as never);
  return !!old.deletionTimestamp && !old.deletionGracePeriodSeconds && !isHeld;
}

/**
 * For an object that has its managedFields, and has been through mutating admission. `validating` is the other half of
 * admission. The result is undefined if `stored` is no longer current.
 */
export async function updateAdmitted(
  write: Write,
  stored: StoredObject,
  live: ApiObject,
  { manifest, object }: Decoded,
  validating: (next: ApiObject) => Promise<void>,
): Promise<ApiObject | undefined> {
  const { server, resource, dryRun } = write;
  checkVersion(write, live, object);
  const asSent = withoutManagedFields(manifest === object ? (toPlain(object) as Fields) : manifest);
  const ungated = resource.rules.countsGatedFields && roundTripped(server, object, "stored");
  const issues = judge(write, live, asSent, prepare(write, live, object));
  server.allocator.assign(write, object, false, issues);
  refuseIfInvalid(write, object, withAppliedNulls(write, asSent, issues));
  await refuseByKind(write, object, live);
  const next = normalized(server, object);
  const { generation = 0 } = live.metadata;
  const isNewGeneration = !write.subresource && resource.rules.isNewGeneration?.(ungated || next, live, write);
  if (isNewGeneration) next.metadata.generation = generation + 1;
  // A kind that counts its generations warns only of a new one.
  if (isNewGeneration !== false) warnOf(write, issues);
  if (!appliesEmptyMetadata(write, asSent)) keepTimesIfUnchanged(live, next);
  await validating(next);

  if (findStored(write) !== stored) return undefined;
  server.allocator.assign(write, next, false);
  if (!isReleased(write, live, next)) return persistNormalized(write, stored, next, dryRun);
  if (!dryRun) commit(write, stored);
  return next;
}

async function attemptUpdate(write: Write, bodyOver: (live?: ApiObject) => Decoded): Promise<Result | undefined> {
  const { server, resource, name, patchType, subresource } = write;
  const stored = findStored(write);
  const mayCreate = !subresource && (patchType ? patchType === "apply" : resource.rules.createsOnReplace);
  if (!stored && patchType && !mayCreate) throw notFound(resource, name);
  const live = stored && readAs(server, resource, stored);
  const { manifest, object } = bodyOver(live);
  placeObject(write, object);
  if (!stored && !mayCreate) throw notFound(resource, name);
  const { uid } = object.metadata;
  // A patch that changes the uid breaks a rule. In a replace, the uid is a precondition.
  if (uid && uid !== stored?.uid && !(stored && patchType))
    throw conflict(
      resource,
      name,
      `${stored ? "is another object than" : "is gone, and with it"} the one with uid ${uid}`,
    );
  if (patchType !== "apply") recordUpdate(write, live, { manifest, object });

  if (!stored || !live) {
    // A write that creates has no use for a resourceVersion, though the server still reads it.
    versionOf(object);
    delete object.metadata.resourceVersion;
    const created = await createDecoded(write, { manifest, object });
    return created && { status: 201, body: created };
  }
  const attributes = { ...write, operation: "UPDATE", object, oldObject: live } as const;
  const mutated = (await admission.mutate(attributes)) as ApiObject;
  const admitted = { manifest: mutated === object ? manifest : mutated, object: mutated };
  const validating = (next: ApiObject): Promise<void> => admission.validate({ ...attributes, object: next });
  const updated = await updateAdmitted(write, stored, live, admitted, validating);
  return updated && { status: 200, body: updated };
}

export function update(write: Write, body: unknown): Promise<Result> {
  return untilStored(write, () => attemptUpdate(write, (live) => decodeOver(write, live, body)));
}

/** A replace with what `change` makes of a copy of the stored object. */
export function updateWith(write: Write, change: (live: Fields) => Fields): Promise<Result> {
  const bodyOver = (live?: ApiObject): Decoded => {
    if (!live) throw notFound(write.resource, write.name);
    return decode(write, change(toPlain(live) as Fields));
  };
  return untilStored(write, () => attemptUpdate(write, bodyOver));
}
