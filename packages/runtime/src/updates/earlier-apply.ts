// What an apply removes depends on what was applied before. A manifest says so itself. An object that was read from a
// cluster may say so in its managedFields or in kubectl's annotation.
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import { LAST_APPLIED, metadataOf } from "./client-side-apply.js";
import { type FieldSet, fieldSetOf, unionOf } from "./field-set.js";
import type { Structure } from "./structure.js";

export interface EarlierApply {
  /** What client-side apply compares the new manifest with. */
  manifest: Fields | undefined;
  /** The fields that server-side apply lets go of if the new manifest lacks them, and those that other managers keep. */
  owned: FieldSet;
  ofOthers: FieldSet[];
}

interface ManagedFieldsEntry {
  manager?: string;
  operation?: string;
  subresource?: string;
  fieldsV1?: FieldSet;
}

/** Whether an object was read from a cluster, and so has all that the cluster has added. */
export function isLive(object: Fields): boolean {
  const { uid, resourceVersion, managedFields } = metadataOf(object);
  return !!(uid || Number(resourceVersion) || managedFields);
}

function lastApplied(object: Fields): Fields | undefined {
  try {
    const manifest = JSON.parse((metadataOf(object).annotations as Record<string, string>)[LAST_APPLIED] as string);
    return isObject(manifest) ? manifest : undefined;
  } catch {
    return undefined;
  }
}

/** kubectl's own entries, which it takes over on a server-side apply, or else those of the one manager that applies. */
function appliersAmong(entries: ManagedFieldsEntry[]): ManagedFieldsEntry[] {
  const isApply = ({ operation, subresource }: ManagedFieldsEntry): boolean => operation === "Apply" && !subresource;
  const applied = entries.filter(isApply);
  const kubectl = entries.filter(
    (entry) => entry.manager === (isApply(entry) ? "kubectl" : "kubectl-client-side-apply"),
  );
  return kubectl.length > 0 || applied.length !== 1 ? kubectl : applied;
}

/** What may have been applied before. If a live object does not tell, it was either none of its fields or all of them. */
export function earlierApplies(structure: Structure, earlier: Fields, apply: "server" | "client"): EarlierApply[] {
  const from = (manifest?: Fields): EarlierApply => ({
    manifest,
    owned: fieldSetOf(structure, manifest) ?? {},
    ofOthers: [],
  });
  if (!isLive(earlier)) return [from(earlier)];
  const { managedFields } = metadataOf(earlier);
  const entries: ManagedFieldsEntry[] = Array.isArray(managedFields) ? managedFields.filter(isObject) : [];
  const appliers = new Set(apply === "server" ? appliersAmong(entries) : []);
  if (appliers.size > 0) {
    const ofOthers = entries.flatMap((entry) => (appliers.has(entry) ? [] : (entry.fieldsV1 ?? [])));
    return [{ manifest: undefined, owned: unionOf([...appliers].map(({ fieldsV1 }) => fieldsV1)), ofOthers }];
  }
  const manifest = lastApplied(earlier);
  if (manifest) return [from(manifest)];
  const { labels, annotations } = metadataOf(earlier);
  return [from(), from({ ...earlier, metadata: { labels, annotations } })];
}
