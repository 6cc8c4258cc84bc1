// Admission for the requests of a cluster for tests.

import type { Fields } from "@kubekinds/runtime/internal";
import type { ApiObject } from "./resources.js";
import type { ApiRequest } from "./server.js";
import { notFound } from "./status.js";

export interface Attributes extends ApiRequest {
  readonly operation: "CREATE" | "UPDATE" | "DELETE";
  /** Undefined for a DELETE. For the scale subresource, this and `oldObject` are Scales. */
  readonly object: ApiObject | undefined;
  readonly oldObject: ApiObject | undefined;
  readonly dryRun: boolean;
  /** Those of the request, without apiVersion and kind. */
  readonly options: Fields;
}

/** Gives the object itself if nothing changed it, and otherwise a copy with its defaults. */
export async function mutate({ server, resource, namespace, object }: Attributes): Promise<ApiObject | undefined> {
  if (resource.namespaced && !server.storage.find({ groupKind: "Namespace", namespace: "", name: namespace }))
    throw notFound({ group: "", kind: "Namespace", plural: "namespaces" }, namespace);
  return object;
}

/** @throws {StatusError} if a plugin refuses the request. */
export async function validate(_attributes: Attributes): Promise<void> {}
