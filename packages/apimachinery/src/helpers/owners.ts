import type { Input } from "@kubekinds/runtime";
import type { IObjectMeta, IOwnerReference } from "../../generated/types.js";

/** An object as it is read from a cluster. */
export interface Owner {
  apiVersion?: string | undefined;
  kind?: string | undefined;
  metadata?: { name?: string | undefined; namespace?: string | undefined; uid?: string | undefined } | undefined;
}

export interface OwnerOptions {
  /** The owner manages the object, and a deletion of it in the foreground waits for the object's. Default: false. */
  controller?: boolean | undefined;
}

interface Dependent {
  metadata?: Input<Pick<IObjectMeta, "ownerReferences">> | undefined;
}

/** A reference to an owner. Throws a TypeError unless the owner has the UID that a cluster gave it. */
export function ownerReference(owner: Owner, { controller }: OwnerOptions = {}): IOwnerReference {
  const { apiVersion, kind, metadata: { name, uid } = {} } = owner;
  if (!apiVersion || !kind || !name || !uid)
    throw new TypeError("an owner needs apiVersion, kind, metadata.name and metadata.uid; read it from the cluster");
  return { apiVersion, kind, name, uid, ...(controller && { controller, blockOwnerDeletion: true }) };
}

/** An owner is the same in every version of its API, and when it has been made again with a new UID. */
function isSameOwner(a: Input<IOwnerReference>, b: IOwnerReference): boolean {
  const groupOf = ({ apiVersion }: Input<IOwnerReference>): string => apiVersion.replace(/[^/]*$/, "");
  return a.kind === b.kind && a.name === b.name && groupOf(a) === groupOf(b);
}

/**
 * A copy of the metadata that refers to the owner, once, and is in its namespace. Throws a TypeError if it is in another
 * namespace, where the garbage collector would delete it, or if it would have two controllers, which the server refuses.
 */
export function withOwner(metadata: Input<IObjectMeta> | undefined, owner: Owner, options?: OwnerOptions): IObjectMeta {
  const reference = ownerReference(owner, options);
  const subject = `${reference.kind} ${reference.name}`;
  const namespace = owner.metadata?.namespace;
  if (namespace && metadata?.namespace && metadata.namespace !== namespace)
    throw new TypeError(`${subject} is in ${namespace}, and cannot own an object in ${metadata.namespace}`);
  const references = metadata?.ownerReferences ?? [];
  const rival = reference.controller && references.find((other) => other.controller && !isSameOwner(other, reference));
  if (rival) throw new TypeError(`${subject} cannot be the controller, since ${rival.kind} ${rival.name} is`);
  const index = references.findIndex((other) => isSameOwner(other, reference));
  const ownerReferences = index < 0 ? [...references, reference] : references.with(index, reference);
  return { ...metadata, ...(namespace && { namespace }), ownerReferences } as IObjectMeta;
}

/** The reference to the owner that manages the object. */
export function controllerOf(object: Dependent): IOwnerReference | undefined {
  return object.metadata?.ownerReferences?.find(({ controller }) => controller) as IOwnerReference | undefined;
}

/** By UID, so an owner that has been deleted and made again owns nothing of the old one's. */
export function isOwnedBy(object: Dependent, owner: Owner): boolean {
  const uid = owner.metadata?.uid;
  return !!uid && !!object.metadata?.ownerReferences?.some((reference) => reference.uid === uid);
}
