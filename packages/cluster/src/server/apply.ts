// A server-side apply, up to the object that admission and validation then see.

import { type Fields, isObject, show } from "@kubekinds/runtime/internal";
import {
  type Applied,
  type Conflict,
  formatElements,
  membersOf,
  serverSideApply,
  trackUpdate,
  unappliable,
} from "@kubekinds/runtime/internal/updates";
import { assertFits, emptyObject, fieldWriteOf, managersIn, unmanaged } from "./managed-fields.js";
import type { ApiObject } from "./resources.js";
import type { Write } from "./server.js";
import { badRequest, describeFault, StatusError } from "./status.js";

function refusal(conflicts: Conflict[]): StatusError {
  const causes = conflicts.flatMap(({ owner: { manager, subresource }, fields }) => {
    const message = `is managed by ${show(manager ?? "")}${subresource ? `, through ${show(subresource)}` : ""}`;
    return membersOf(fields).map((path) => ({ reason: "FieldManagerConflict", message, field: formatElements(path) }));
  });
  const fields = causes.map(({ field, message }) => `${field} ${message}`).join("; ");
  const message = `the apply conflicts with other managers, and must be forced to take their fields: ${fields}`;
  return new StatusError(409, "Conflict", message, { causes });
}

function checkManifest({ server, resource }: Write, body: Fields): void {
  const { apiVersion, kind, definition, strategy } = resource;
  if (body.apiVersion !== apiVersion || body.kind !== kind)
    throw badRequest(`the body is ${show(body.kind)} of ${show(body.apiVersion)}, not ${kind} of ${apiVersion}`);
  if (isObject(body.metadata) && Array.isArray(body.metadata.managedFields))
    throw badRequest("metadata.managedFields must be left out of a server-side apply");
  const faults = unappliable(definition, strategy, body, server.options);
  // The server has no status of its own for these.
  if (faults.length > 0)
    throw new StatusError(500, "", `the body cannot be applied: ${faults.map(describeFault).join("; ")}`);
}

/** `live` is undefined for an apply that creates. */
export function apply(write: Write, live: ApiObject | undefined, body: Fields): Applied {
  checkManifest(write, body);
  const fieldWrite = fieldWriteOf(write);
  const current = live ? unmanaged(live) : emptyObject(write);
  if (live) assertFits(write.server, write.resource, current);
  const managers = managersIn(write, live) ?? new Map();
  // What an object has when it is first applied to belongs to whoever put it there.
  if (live && managers.size === 0)
    trackUpdate({ ...fieldWrite, manager: "before-first-apply" }, managers, emptyObject(write), current);
  const applied = serverSideApply(fieldWrite, managers, current, body);
  if (applied.conflicts.length > 0 && !write.force) throw refusal(applied.conflicts);
  return applied;
}
