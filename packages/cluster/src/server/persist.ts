// Between the version of a request and the one that is stored.

import { isEqual, isSameJson } from "@kubekinds/runtime/internal/updates";
import { isLossy } from "../conversion/built-in.js";
import { convert, convertTo, storageVersionOf } from "./convert.js";
import { normalized, readBack } from "./decode.js";
import { unmanaged } from "./managed-fields.js";
import type { ApiObject, ApiResource } from "./resources.js";
import type { ApiRequest, Cause, Server, Write } from "./server.js";
import { notFound } from "./status.js";
import { StoredObject } from "./storage.js";

/**
 * What etcd would hold of an object that gets some default only as it is read. A write that has the default changes it,
 * although a get shows no difference.
 */
const withoutDefaults: WeakMap<StoredObject, ApiObject> = new WeakMap();

export function findStored({ server, resource, namespace, name }: ApiRequest): StoredObject | undefined {
  return server.storage.find({ groupKind: resource.groupKind, namespace, name });
}

export function getStored(request: ApiRequest): StoredObject {
  const stored = findStored(request);
  if (!stored) throw notFound(request.resource, request.name);
  return stored;
}

/** A private copy, in the resource's version. */
export function readAs(server: Server, resource: ApiResource, stored: StoredObject): ApiObject {
  const object = stored.read();
  // A CRD that has changed since prunes and defaults its objects as they are read.
  const definition = resource.crd && server.kinds.definitionOf(stored);
  const current = definition && definition !== stored.definition ? readBack(server, object) : object;
  return convertTo(current, resource, server);
}

/** A conversion may lose something, or move status into annotations, so what the write cannot change is the stored part. */
function inStorageVersion(request: ApiRequest, before: StoredObject | undefined, object: ApiObject): ApiObject {
  const { server, resource, subresource } = request;
  const converted = convert(object, storageVersionOf(resource, server), server);
  if (!isLossy(object)) return converted;
  // An apply that changes no field keeps the object as it is stored.
  const isUnchanged =
    before &&
    (request as Write).patchType === "apply" &&
    isEqual(unmanaged(object), unmanaged(readAs(server, resource, before)));
  if (isUnchanged) return { ...before.read(), metadata: converted.metadata };
  const kept = subresource === "status" ? "spec" : "status";
  return { ...converted, [kept]: before?.read()[kept] };
}

/**
 * Stores a `normalized` object in place of `before`, and gives it as a get would. Neither a dry run nor a write that
 * changes nothing makes a revision.
 */
export function persistNormalized(
  request: ApiRequest,
  before: StoredObject | undefined,
  object: ApiObject,
  dryRun: boolean,
): ApiObject {
  const { server, resource } = request;
  const converted = inStorageVersion(request, before, object);
  const storable = resource.strategy.custom || converted !== object ? readBack(server, converted) : object;
  const created = before ? undefined : resource.rules.createdWithoutDefaults?.(storable as never);
  const written = created ?? (resource.strategy.custom && !isSameJson(converted, storable) ? converted : storable);
  const isStored = !dryRun && !(before && isEqual(written, withoutDefaults.get(before) ?? before.read()));
  const version = String(server.storage.history.revision + 1);
  if (isStored) storable.metadata.resourceVersion = written.metadata.resourceVersion = version;
  const after = new StoredObject(
    resource.groupKind,
    server.kinds.definitionOf(storable) ?? resource.definition,
    storable,
  );
  if (written !== storable) withoutDefaults.set(after, written);
  const reply = readAs(server, resource, after);
  if (isStored) commit(request, before, after);
  return reply;
}

export function persist(request: ApiRequest, before: StoredObject, object: ApiObject, dryRun: boolean): ApiObject {
  return persistNormalized(request, before, normalized(request.server, object), dryRun);
}

export function commit({ server, changes }: Cause, before: StoredObject | undefined, after?: StoredObject): void {
  const change = server.storage.replace(before, after);
  server.allocator.follow(change);
  server.resources.follow(change);
  changes.push(change);
}
