// A server-side apply: the manifest is merged into the stored object, what the applier owned and has let go is removed,
// and a field that this changes must be nobody else's.
import type { Fields } from "@kubekinds/runtime/internal";
import { isSameJson } from "./differences.js";
import { type ApiVersion, Change, type Conflict, entryOf, type FieldWrite, ownable } from "./field-manager.js";
import { difference, type FieldSet, intersection, unionOf } from "./field-set.js";
import { allowedByLastApplied, withLastApplied } from "./last-applied.js";
import { type ManagedFieldsEntry, type Managers, managerId } from "./managers.js";
import { mergeApplied } from "./merge-applied.js";
import { fieldSetOf, withDeclaredFields, withoutFields } from "./object-fields.js";

export interface Applied {
  /** It is neither decoded nor defaulted yet. */
  object: Fields;
  /** It has another value than the live object, not counting kubectl's annotation. */
  isChanged: boolean;
  /** Unless the apply is forced, any of these refuses it. `object` and `managers` are those of a forced one. */
  conflicts: Conflict[];
  managers: Managers;
}

function fieldsIn({ structure, convert }: ApiVersion, object: Fields): FieldSet {
  return withDeclaredFields(structure, fieldSetOf(structure, convert(object)));
}

function remove({ structure, convert }: ApiVersion, object: Fields, set: FieldSet): Fields {
  return withoutFields(structure, convert(object), set) as Fields;
}

/**
 * Removes what was applied last time, and is now owned by nobody. A default is nobody's either, so it stays unless the
 * struct around it goes.
 */
function prune(write: FieldWrite, merged: Fields, last: ManagedFieldsEntry, owners: ManagedFieldsEntry[]): Fields {
  const version = write.inVersion(last.apiVersion);
  if (!version) return merged;
  const released = withDeclaredFields(version.structure, last.fieldsV1);
  const all = fieldsIn(version, merged);
  let rest = remove(version, merged, released);
  // Each owner gets back what is its own, by the names that the fields have in its version.
  for (const apiVersion of new Set([last, ...owners].map((owner) => owner.apiVersion))) {
    const as = write.inVersion(apiVersion);
    const ofVersion = as ? owners.filter((owner) => owner.apiVersion === apiVersion) : [];
    if (!as || ofVersion.length === 0) continue;
    const owned = withDeclaredFields(as.structure, unionOf(ofVersion.map(({ fieldsV1 }) => fieldsV1)));
    const missing = difference(apiVersion === last.apiVersion ? all : fieldsIn(as, merged), fieldsIn(as, rest));
    rest = remove(as, merged, difference(missing, owned));
  }
  return remove(version, merged, intersection(difference(all, fieldsIn(version, rest)), released));
}

/** Changes none of its arguments. The manifest must have passed `unappliable`. */
export function serverSideApply(write: FieldWrite, given: Managers, live: Fields, manifest: Fields): Applied {
  const { structure, convert, writable } = write.inVersion(write.apiVersion) as ApiVersion;
  const entry = entryOf(write, "Apply", writable(fieldSetOf(structure, manifest)));
  const id = managerId(entry);
  const managers = new Map(given);
  const last = managers.get(id);
  managers.delete(id);

  let object = mergeApplied(structure, live, manifest) as Fields;
  if (last && (last.apiVersion !== entry.apiVersion || difference(last.fieldsV1, entry.fieldsV1)))
    object = convert(prune(write, object, last, [entry, ...managers.values()]));

  const isChanged = !isSameJson(live, object);
  const conflicts = new Change(write, live, isChanged ? object : live).takeFrom(managers);
  // An apply that changes no value keeps its time, even if it changes what its manager owns.
  if (!isChanged && last?.time) entry.time = last.time;
  else if (!isChanged) delete entry.time;
  entry.fieldsV1 = ownable(entry.fieldsV1);
  managers.set(id, entry);
  if (write.manager !== "kubectl") return { object, isChanged, conflicts, managers };

  const allowed = conflicts.length > 0 ? allowedByLastApplied(structure, live) : undefined;
  const rest = conflicts.map(({ owner, fields }) => ({ owner, fields: difference(fields, allowed) }));
  const refused = rest.filter(({ fields }) => fields);
  return { object: withLastApplied(object, manifest), isChanged, conflicts: refused, managers };
}
