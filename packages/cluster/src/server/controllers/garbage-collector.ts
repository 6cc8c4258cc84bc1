// Deletes the objects whose owners are gone, and serves the two finalizers by which a deletion asks for more.

import type { IOwnerReference } from "@kubekinds/apimachinery";
import type { Stored } from "@kubekinds/runtime/internal/updates";
import { CRD_GROUP_KIND } from "../../kinds/registry.js";
import { groupOf } from "../../store/identity.js";
import { FOREGROUND, ORPHAN } from "../delete.js";
import type { Change } from "../history.js";
import { type Crd, isEstablished } from "../kinds/custom-resource-definition.js";
import type { ApiObject } from "../resources.js";
import type { Cause, Server } from "../server.js";
import type { StoredObject } from "../storage.js";
import { edit, remove } from "./client.js";

type Reference = Stored<IOwnerReference>;

const MANAGER = "kube-controller-manager";

const waitsFor = (finalizer: string, object: StoredObject | undefined): boolean =>
  !!object?.isDeleting && !!object.finalizers?.includes(finalizer);

/** The collector does not watch Events. */
function* dependentsOf({ storage }: Server, { uid }: Pick<StoredObject, "uid">): Generator<StoredObject> {
  for (const dependent of storage.dependentsOf(uid)) if (dependent.groupKind !== "Event") yield dependent;
}

/** Null if the owner is gone. Undefined if that cannot be told: its kind is not served, or it needs a namespace. */
function ownerOf(
  { resources, storage }: Server,
  dependent: StoredObject,
  reference: Reference,
): StoredObject | null | undefined {
  const { apiVersion = "", kind = "", name = "", uid } = reference;
  const resource = resources.of({ apiVersion, kind });
  // A CRD goes right after its last object.
  if (!resource) return storage.isGoneOwner(uid ?? "") ? null : undefined;
  if (resource.namespaced && !dependent.namespace) return undefined;
  const owner = storage.find({
    groupKind: resource.groupKind,
    namespace: resource.namespaced ? dependent.namespace : "",
    name,
  });
  return owner?.uid === uid ? owner : null;
}

function dropOwners(cause: Cause, dependent: StoredObject, uids: readonly (string | undefined)[]): Promise<void> {
  return edit<ApiObject>(cause, dependent, MANAGER, ({ metadata }) => {
    metadata.ownerReferences = metadata.ownerReferences?.filter(({ uid }) => !uids.includes(uid)) ?? [];
  });
}

function dropFinalizer(cause: Cause, owner: StoredObject, finalizer: string): Promise<void> {
  return edit<ApiObject>(cause, owner, MANAGER, ({ metadata }) => {
    metadata.finalizers = metadata.finalizers?.filter((other) => other !== finalizer) ?? [];
  });
}

function isBlocked(server: Server, owner: StoredObject): boolean {
  for (const { owners } of dependentsOf(server, owner))
    if (owners?.some(({ uid, blockOwnerDeletion }) => uid === owner.uid && blockOwnerDeletion)) return true;
  return false;
}

async function collectIfUnowned(cause: Cause, object: StoredObject): Promise<void> {
  const { server } = cause;
  const references = object.owners ?? [];
  for (const { apiVersion = "" } of references) await server.resources.load(apiVersion);
  const owners = references.map((reference) => ownerOf(server, object, reference));
  if (owners.length === 0 || owners.includes(undefined)) return;
  const lost = references.filter((_, index) => !owners[index] || waitsFor(FOREGROUND, owners[index]));
  if (lost.length < references.length) {
    if (lost.length > 0)
      await dropOwners(
        cause,
        object,
        lost.map(({ uid }) => uid),
      );
    return;
  }
  const dependents = [...dependentsOf(server, object)];
  if (!owners.some(Boolean) || dependents.length === 0) {
    const { finalizers = [] } = object;
    return remove(
      cause,
      object,
      finalizers.includes(ORPHAN) ? "Orphan" : finalizers.includes(FOREGROUND) ? "Foreground" : "Background",
    );
  }
  // Objects that own one another would each wait for the other.
  if (dependents.some((dependent) => waitsFor(FOREGROUND, dependent))) {
    await edit<ApiObject>(cause, object, MANAGER, ({ metadata }) => {
      for (const reference of metadata.ownerReferences ?? []) reference.blockOwnerDeletion &&= false;
    });
  }
  await remove(cause, object, "Foreground");
}

export async function collect(cause: Cause, object: StoredObject): Promise<void> {
  if (!object.isDeleting) return collectIfUnowned(cause, object);
  if (waitsFor(FOREGROUND, object) && !isBlocked(cause.server, object)) return dropFinalizer(cause, object, FOREGROUND);
  if (!waitsFor(ORPHAN, object)) return;
  for (const dependent of [...dependentsOf(cause.server, object)]) await dropOwners(cause, dependent, [object.uid]);
  await dropFinalizer(cause, object, ORPHAN);
}

/** The objects that `collect` must look at after a change, in order. */
export function* affectedBy(server: Server, { groupKind, before, after }: Change): Generator<StoredObject> {
  if (groupKind === "Event") return;
  // An owner whose kind was not served can now be looked for.
  if (groupKind === CRD_GROUP_KIND && after && isEstablished(after.read() as Crd)) {
    const group = after.name.slice(after.name.indexOf(".") + 1);
    for (const dependent of server.storage.dependents())
      if (
        dependent.groupKind !== "Event" &&
        dependent.owners?.some(({ apiVersion = "" }) => groupOf(apiVersion) === group)
      )
        yield dependent;
  }
  if (!after || (waitsFor(FOREGROUND, after) && !waitsFor(FOREGROUND, before)))
    yield* dependentsOf(server, (after ?? before) as StoredObject);
  if (after?.owners || after?.isDeleting) yield after;
  for (const reference of before?.owners ?? []) {
    const owner = ownerOf(server, before as StoredObject, reference);
    if (owner && waitsFor(FOREGROUND, owner)) yield owner;
  }
}
