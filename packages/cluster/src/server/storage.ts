// What etcd and the watch cache are to the real server: the current objects, their revisions, and who owns them.

import type { Kind } from "@kubekinds/runtime";
import { jsonText, toPlain } from "@kubekinds/runtime/internal";
import { type Digest, digestOf } from "../digest.js";
import type { ClusterOptions } from "../options.js";
import { ensure, type Identity } from "../store/identity.js";
import type { Member, Request } from "../store/member.js";
import { Store } from "../store/store.js";
import { type Change, History } from "./history.js";
import type { ApiObject } from "./resources.js";

type Metadata = ApiObject["metadata"];

/** JSON takes a fraction of the memory that objects do, and parsing it is the quickest way to a private copy. */
function pack(object: ApiObject): string | ApiObject {
  try {
    return JSON.stringify(object);
  } catch {
    // An integer past 2^53 is a bigint, which JSON.parse would round.
    return toPlain(object) as ApiObject;
  }
}

/** One version of an object, in the API version that its kind is stored in. It never changes. */
export class StoredObject implements Member, Request {
  readonly namespace: string;
  readonly name: string;
  readonly apiVersion: string;
  readonly kind: string;
  readonly uid: string;
  readonly labels: Metadata["labels"];
  readonly owners: Metadata["ownerReferences"];
  readonly finalizers: Metadata["finalizers"];
  readonly isDeleting: boolean;
  /** In characters of JSON. */
  readonly size: number;
  readonly #packed: string | ApiObject;

  /** It keeps parts of the object's metadata, so the object must not be used again. */
  constructor(
    readonly groupKind: string,
    readonly definition: Kind,
    object: ApiObject,
  ) {
    const { metadata } = object;
    this.namespace = metadata.namespace ?? "";
    this.name = metadata.name ?? "";
    this.apiVersion = object.apiVersion;
    this.kind = object.kind;
    this.uid = metadata.uid ?? "";
    this.labels = metadata.labels;
    this.owners = metadata.ownerReferences;
    this.finalizers = metadata.finalizers;
    this.isDeleting = !!metadata.deletionTimestamp;
    this.#packed = pack(object);
    this.size = (typeof this.#packed === "string" ? this.#packed : jsonText(object)).length;
  }

  /** A private copy. */
  read(): ApiObject {
    return typeof this.#packed === "string" ? JSON.parse(this.#packed) : (toPlain(this.#packed) as ApiObject);
  }

  get request(): Request {
    return this;
  }

  get standing(): "accepted" {
    return "accepted";
  }

  get digest(): Digest {
    return digestOf(this, this.read(), false);
  }
}

export class Storage {
  readonly store: Store;
  readonly history: History = new History();
  readonly #byOwner: Map<string, Set<StoredObject>> = new Map();

  /** The uids among those whose objects have been deleted. */
  readonly #goneOwners: Set<string> = new Set();

  constructor(options: ClusterOptions) {
    this.store = new Store(options);
  }

  find(identity: Identity): StoredObject | undefined {
    return this.store.find(identity) as StoredObject | undefined;
  }

  /** In no order. With no kind or no namespace, those of all. */
  all(groupKind: string | undefined, namespace: string | undefined): Iterable<StoredObject> {
    return this.store.own(groupKind, namespace) as Iterable<StoredObject>;
  }

  /** The objects that have an owner reference with this uid. The set follows later changes. */
  dependentsOf(uid: string): ReadonlySet<StoredObject> {
    return this.#byOwner.get(uid) ?? new Set();
  }

  /** Each object that has an owner, once for each. */
  *dependents(): Generator<StoredObject> {
    for (const dependents of this.#byOwner.values()) yield* dependents;
  }

  /** Whether the owner that some object names was here, and has been deleted. */
  isGoneOwner(uid: string): boolean {
    return this.#goneOwners.has(uid);
  }

  /** `after` must have the next revision as its resourceVersion. Without it, `before` is deleted. */
  replace(before: StoredObject | undefined, after: StoredObject | undefined): Change {
    const { groupKind } = (before ?? after) as StoredObject;
    if (after) this.store.put(after);
    else this.store.remove(before as StoredObject);
    if (after) for (const { uid = "" } of after.owners ?? []) ensure(this.#byOwner, uid, () => new Set()).add(after);
    for (const { uid = "" } of before?.owners ?? []) {
      const dependents = this.#byOwner.get(uid);
      if (!dependents?.delete(before as StoredObject) || dependents.size > 0) continue;
      this.#byOwner.delete(uid);
      this.#goneOwners.delete(uid);
    }
    if (before && !after && this.#byOwner.has(before.uid)) this.#goneOwners.add(before.uid);
    const change = { revision: this.history.revision + 1, groupKind, before, after };
    this.history.add(change);
    return change;
  }
}
