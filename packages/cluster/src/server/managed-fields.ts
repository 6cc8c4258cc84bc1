import type { ApiObject } from "./resources.js";
import type { Write } from "./server.js";

/** Sets `next.metadata.managedFields` for any write but an apply. `live` is undefined for a create. */
export function recordUpdate(_write: Write, live: ApiObject | undefined, next: ApiObject): void {
  if (live?.metadata.managedFields) next.metadata.managedFields ??= live.metadata.managedFields;
}

/** A write that changes nothing but the times in managedFields changes nothing. */
export function keepTimesIfUnchanged(_live: ApiObject, _next: ApiObject): void {}
