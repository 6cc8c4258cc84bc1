// Who owns which field after a write. A write that is no apply takes every field that it changes from whoever had it.
import type { Fields } from "@kubekinds/runtime/internal";
import { difference, type FieldSet, intersection, setOfPaths, union } from "./field-set.js";
import { capUpdaters, type ManagedFieldsEntry, type Managers, managerId } from "./managers.js";
import { newFields } from "./object-fields.js";
import type { Structure } from "./structure.js";

/** A kind in one of its versions. A manager's fields are those of the version that it last used. */
export interface ApiVersion {
  structure: Structure;
  /** Takes an object in any version of the kind. */
  convert(object: Fields): Fields;
  /** Drops the fields that this write cannot change, such as `status`. */
  writable(set: FieldSet): FieldSet;
}

/** One write, by one manager. The objects that go with it are in its version, as the server writes them as JSON. */
export interface FieldWrite {
  manager: string;
  apiVersion: string;
  subresource?: string | undefined;
  time?: string | undefined;
  /** Undefined for a version that is no longer served, whose managers are dropped. */
  inVersion(apiVersion: string): ApiVersion | undefined;
}

/** Fields that a write changes, and another manager owns. */
export interface Conflict {
  owner: ManagedFieldsEntry;
  fields: FieldSet;
}

const SYSTEM_METADATA = "name namespace creationTimestamp selfLink uid generation managedFields resourceVersion";

let unowned: FieldSet;

/** Drops what the server lets no manager own: the object as a whole, and what identifies it. */
export function ownable(set: FieldSet): FieldSet {
  const ofMetadata = (name: string): string[] => ["metadata", name];
  unowned ??= setOfPaths([[], ["apiVersion"], ["kind"], ["metadata"], ...SYSTEM_METADATA.split(" ").map(ofMetadata)]);
  return difference(set, unowned);
}

export function entryOf(write: FieldWrite, operation: "Apply" | "Update", fieldsV1: FieldSet): ManagedFieldsEntry {
  const { manager, apiVersion, time, subresource } = write;
  const entry = {
    manager: manager || "unknown",
    operation,
    apiVersion,
    time,
    fieldsType: "FieldsV1",
    fieldsV1,
  } as const;
  return subresource ? { ...entry, subresource } : entry;
}

/** The change from one object to another, worked out at most once for each version. */
export class Change {
  readonly #byVersion: Map<string, { set: FieldSet; removed: FieldSet } | undefined> = new Map();

  constructor(
    readonly write: FieldWrite,
    readonly before: Fields,
    readonly after: Fields,
  ) {}

  /** The fields that the change sets, and those that it removes. */
  in(apiVersion: string): { set: FieldSet; removed: FieldSet } | undefined {
    if (this.#byVersion.has(apiVersion)) return this.#byVersion.get(apiVersion);
    const version = this.write.inVersion(apiVersion);
    if (!version) return undefined;
    const { structure, convert, writable } = version;
    const [before, after] = [convert(this.before), convert(this.after)];
    const fields = {
      set: writable(newFields(structure, before, after, true)),
      removed: writable(newFields(structure, after, before, false)),
    };
    this.#byVersion.set(apiVersion, fields);
    return fields;
  }

  /** Takes what has changed from each of the managers, and says what was taken by setting it. */
  takeFrom(managers: Managers): Conflict[] {
    const conflicts: Conflict[] = [];
    for (const [id, owner] of managers) {
      const change = this.in(owner.apiVersion);
      const fields = change && intersection(owner.fieldsV1, change.set);
      if (fields) conflicts.push({ owner, fields });
      const fieldsV1 = change && difference(difference(owner.fieldsV1, fields), change.removed);
      if (!fieldsV1) managers.delete(id);
      else managers.set(id, { ...owner, fieldsV1 });
    }
    return conflicts;
  }
}

/**
 * Notes in `managers` a create, a replace or a patch that is no apply.
 *
 * @throws {PatchError} if an object has a list whose items cannot be told apart.
 */
export function trackUpdate(write: FieldWrite, managers: Managers, before: Fields, after: Fields): void {
  const change = new Change(write, before, after);
  change.takeFrom(managers);
  const entry = entryOf(write, "Update", ownable(change.in(write.apiVersion)?.set));
  if (entry.fieldsV1) {
    const id = managerId(entry);
    entry.fieldsV1 = union(managers.get(id)?.fieldsV1, entry.fieldsV1);
    managers.set(id, entry);
  }
  capUpdaters(managers);
}
