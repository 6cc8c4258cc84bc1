// What an apply removes depends on what was applied before. A manifest says so itself. An object that was read from a
// cluster may say so in its managedFields or in kubectl's annotation.
import { type Fields, isObject } from "@kubekinds/runtime/internal";
import type { CheckOptions } from "../issue.js";
import { entryOf, type FieldWrite, ownable } from "./field-manager.js";
import { type FieldSet, intersection, membersOf, unionOf } from "./field-set.js";
import { lastApplied, metadataOf } from "./last-applied.js";
import { type ManagedFieldsEntry, managersOf, readEntries } from "./managers.js";
import { fieldSetOf } from "./object-fields.js";
import { type Applied, serverSideApply } from "./server-side-apply.js";
import type { Structure } from "./structure.js";

export interface EarlierApply {
  /** What client-side apply compares the new manifest with. */
  manifest: Fields | undefined;
  /** The fields that server-side apply lets go of if the new manifest lacks them, and the managers that keep theirs. */
  owned: FieldSet;
  others: ManagedFieldsEntry[];
}

/** The manager that is about to apply to a live object. */
export interface Applier {
  name: string;
  forces: boolean;
  /** The entries that it has, or takes over from its own earlier writes. */
  own: ManagedFieldsEntry[];
  others: ManagedFieldsEntry[];
}

/** The command sets this where the user has not said how the objects are applied. */
export interface AssumedApply {
  assumesApply?: boolean | undefined;
}

/** The managers of Flux and Argo CD, which always force. */
const FORCING: readonly unknown[] = ["kustomize-controller", "helm-controller", "argocd-controller"];

/** Whether an object was read from a cluster, and so has all that the cluster has added. */
export function isLive(object: Fields): boolean {
  const { uid, resourceVersion, managedFields } = metadataOf(object);
  return !!(uid || Number(resourceVersion) || managedFields);
}

/** The applier that an entry belongs to. kubectl, helm, Flux and Argo CD take over what they wrote in other ways. */
function applierOf({ manager, operation, subresource }: ManagedFieldsEntry): string | undefined {
  if (subresource) return undefined;
  if (operation === "Apply" || manager === "helm" || FORCING.includes(manager)) return manager;
  return manager === "kubectl-client-side-apply" ? "kubectl" : undefined;
}

/** kubectl if it has applied before or nobody has, and else the applier that owns the most of the manifest. */
function likelyApplier(entries: ManagedFieldsEntry[], applied: FieldSet): string {
  const appliers = entries.filter(applierOf);
  if (appliers.some((entry) => applierOf(entry) === "kubectl")) return "kubectl";
  const shares = appliers.map(({ fieldsV1 }) => membersOf(intersection(fieldsV1, applied)).length);
  const most = shares.reduce((a, b) => Math.max(a, b), 0);
  return appliers[shares.indexOf(most)]?.manager ?? "kubectl";
}

export function findApplier(structure: Structure, live: Fields, manifest: Fields, options: CheckOptions): Applier {
  const { managedFields } = metadataOf(live);
  // An object that was written by hand may leave out what is the same in every entry.
  const completed = (entry: unknown): unknown =>
    isObject(entry) && { apiVersion: live.apiVersion, fieldsType: "FieldsV1", ...entry };
  const entries = readEntries(Array.isArray(managedFields) && managedFields.map(completed)) ?? [];
  const name = options.fieldManager || likelyApplier(entries, fieldSetOf(structure, manifest));
  const own = entries.filter((entry) => applierOf(entry) === name);
  // A patch that a client works out meets no conflict. helm goes on as it began, and so does kubectl unless it is told.
  const mayPatch = !options.fieldManager && (name === "helm" || !!(options as AssumedApply).assumesApply);
  const patches = mayPatch && !own.some(({ operation }) => operation === "Apply");
  return {
    name,
    forces: options.forceConflicts ?? (patches || FORCING.includes(name)),
    own,
    others: entries.filter((entry) => applierOf(entry) !== name),
  };
}

/** What may have been applied before. If a live object does not tell, it was either none of its fields or all of them. */
export function earlierApplies(
  structure: Structure,
  earlier: Fields,
  manifest: Fields,
  options: CheckOptions,
): EarlierApply[] {
  const from = (before?: Fields): EarlierApply => ({
    manifest: before,
    owned: before && ownable(fieldSetOf(structure, before)),
    others: [],
  });
  if (!isLive(earlier)) return [from(earlier)];
  if (options.apply !== "client") {
    const { own, others } = findApplier(structure, earlier, manifest, options);
    const owned = unionOf(own.map(({ fieldsV1 }) => fieldsV1));
    if (owned || (options.fieldManager && others.length > 0)) return [{ manifest: undefined, owned, others }];
  }
  const recorded = lastApplied(earlier);
  if (recorded) return [from(recorded)];
  const { labels, annotations } = metadataOf(earlier);
  return [from(), from({ ...earlier, metadata: { labels, annotations } })];
}

/** An apply with no cluster at hand. That cannot convert, so a field counts as the same in every version. */
export function applyOffline(
  structure: Structure,
  live: Fields,
  manifest: Fields,
  { owned, others }: Omit<EarlierApply, "manifest">,
  manager = "",
): Applied {
  const version = { structure, convert: (object: Fields) => object, writable: (set: FieldSet) => set };
  const write: FieldWrite = { manager, apiVersion: "", inVersion: () => version };
  const managers = managersOf([...others, entryOf(write, "Apply", owned)]);
  for (const [id, entry] of managers) managers.set(id, { ...entry, apiVersion: "" });
  return serverSideApply(write, managers, live, manifest);
}
