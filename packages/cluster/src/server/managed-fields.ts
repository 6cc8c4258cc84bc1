// Keeps metadata.managedFields. The runtime works out who owns what, and this gives it the cluster's kinds and clock.

import type { Issue } from "@kubekinds/runtime";
import { type Fields, valueAt } from "@kubekinds/runtime/internal";
import {
  type ApiVersion,
  entriesOf,
  type FieldWrite,
  fittedTo,
  goForm,
  isSameJson,
  listFaults,
  type Managers,
  managersOf,
  outside,
  PatchError,
  readEntries,
  schemaFaults,
  trackUpdate,
  without,
  withSentEmpties,
} from "@kubekinds/runtime/internal/updates";
import { convertBuiltIn, isLossy } from "../conversion/built-in.js";
import { objectsAt } from "../field-patterns.js";
import { convertCustom } from "./convert.js";
import { type Decoded, roundTripped } from "./decode.js";
import { resetFieldsOf } from "./reset-fields.js";
import type { ApiObject, ApiResource } from "./resources.js";
import type { Server, Write } from "./server.js";
import { describeFault } from "./status.js";

function undefaulted({ context }: Server, { strategy }: ApiResource, object: Fields): Fields {
  return goForm(strategy.structure, object, { ...context, json: "stored", skipsDefaults: true });
}

function refuseAny({ apiVersion }: ApiResource, [fault]: Issue[]): void {
  if (fault)
    throw new PatchError([], `gives what field management cannot read in ${apiVersion}: ${describeFault(fault)}`);
}

/** A custom resource may not fit its schema: the CRD may have changed, and its versions may differ. */
export function assertFits({ options }: Server, resource: ApiResource, object: Fields): void {
  if (resource.strategy.custom)
    refuseAny(resource, schemaFaults(resource.definition, resource.strategy, object, options));
}

/** It neither prunes nor fills in defaults, which would hide that an apply has removed a field. */
function converted(server: Server, object: Fields, to: ApiResource): Fields {
  const { apiVersion, kind, strategy } = to;
  const from = server.resources.of({ apiVersion: object.apiVersion as string, kind }) as ApiResource;
  const result = strategy.custom
    ? convertCustom(object as ApiObject, to, apiVersion, server)
    : undefaulted(server, to, convertBuiltIn(undefaulted(server, from, object), apiVersion, server.context.release));
  assertFits(server, to, result);
  // Only in the request's own version may a list repeat a key.
  refuseAny(to, listFaults(strategy.structure, result));
  return result;
}

function versionOf({ server, resource, subresource }: Write, apiVersion: string): ApiVersion | undefined {
  const served =
    apiVersion === resource.apiVersion ? resource : server.resources.of({ apiVersion, kind: resource.kind });
  const isListed = ({ value }: { value: Fields }): boolean => `${resource.group}/${value.name}` === apiVersion;
  // A version that a CRD has stopped serving keeps its managers.
  const version = served ?? (objectsAt(resource.crd, "spec.versions.*").some(isListed) ? resource : undefined);
  // Field management does not convert between groups, so a write to an Event drops the managers of the other one.
  if (version?.group !== resource.group) return undefined;
  // The strategy of a custom resource knows only its own version.
  const reset =
    resource.strategy.custom && apiVersion !== resource.apiVersion ? undefined : resetFieldsOf(version, subresource);
  return {
    structure: version.strategy.structure,
    convert: (object) => (object.apiVersion === version.apiVersion ? object : converted(server, object, version)),
    writable: (set) => outside(set, reset),
  };
}

export function fieldWriteOf(write: Write): FieldWrite {
  const { server, resource, manager, subresource } = write;
  const { apiVersion } = resource;
  return { manager, apiVersion, subresource, time: server.now(), inVersion: (version) => versionOf(write, version) };
}

/** Undefined if there are none, or they cannot be read. */
export function managersIn(write: Write, object: ApiObject | undefined): Managers | undefined {
  const entries = readEntries(object?.metadata.managedFields);
  if (!entries?.length) return undefined;
  // Only a CRD's schema changes while its objects stay.
  for (const entry of write.resource.crd ? entries : []) {
    const version = versionOf(write, entry.apiVersion);
    if (version) entry.fieldsV1 = fittedTo(version.structure, entry.fieldsV1);
  }
  return managersOf(entries);
}

/** What a create changes: the Go struct of a built-in kind has some of its fields even when it is empty. */
export function emptyObject({ server, resource }: Write): Fields {
  const { apiVersion, kind, strategy } = resource;
  return strategy.custom ? { apiVersion, kind } : undefaulted(server, resource, { apiVersion, kind });
}

export function unmanaged(object: ApiObject): ApiObject {
  return object.metadata.managedFields ? { ...object, metadata: without(object.metadata, "managedFields") } : object;
}

export function setManagers({ metadata }: { metadata: Fields }, managers: Managers): void {
  const entries = entriesOf(managers);
  if (entries) metadata.managedFields = entries;
  else delete metadata.managedFields;
}

/** Sets the managedFields of any write but an apply. `live` is undefined for a create. */
export function recordUpdate(write: Write, live: ApiObject | undefined, { manifest, object: next }: Decoded): void {
  // A client clears them with one empty entry, or with none in a built-in kind. Through a subresource it has no say.
  const isEmptied = !write.resource.strategy.custom && isSameJson(valueAt(manifest, ["metadata", "managedFields"]), []);
  const isCleared = !write.subresource && (isEmptied || isSameJson(next.metadata.managedFields, [{}]));
  const given = write.subresource ? undefined : managersIn(write, next);
  const managers = (isCleared ? undefined : (given ?? managersIn(write, live))) ?? new Map();
  const seen = isLossy(next) ? roundTripped(write.server, next) : next;
  try {
    // An object that has lost its managers has none until it is applied.
    if (!live || managers.size > 0) {
      const [before, after] = [live ? unmanaged(live) : emptyObject(write), unmanaged(seen)];
      for (const object of live ? [before, after] : [after]) assertFits(write.server, write.resource, object);
      const { structure, custom } = write.resource.strategy;
      const compared = live && !custom ? (withSentEmpties(structure, manifest, after) as Fields) : after;
      trackUpdate(fieldWriteOf(write), managers, before, compared);
    }
  } catch (error) {
    if (!(error instanceof PatchError)) throw error;
    // The write goes on without them.
    managers.clear();
  }
  setManagers(next, managers);
}

/** A write that changes nothing but the times in managedFields changes nothing. */
export function keepTimesIfUnchanged(live: ApiObject, next: ApiObject): void {
  const [before, after] = [live.metadata.managedFields ?? [], next.metadata.managedFields ?? []];
  if (before.length !== after.length || after.every(({ time }, index) => time === before[index]?.time)) return;
  const isSame = after.every((entry, index) => isSameJson(without(entry, "time"), without(before[index], "time")));
  if (isSame && isSameJson(unmanaged(next), unmanaged(live))) next.metadata.managedFields = before;
}
