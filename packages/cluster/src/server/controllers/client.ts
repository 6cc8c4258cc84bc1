// The requests that controllers make. They go through admission like any other, and belong to the call that caused them.

import type { Fields } from "@kubekinds/runtime/internal";
import { create } from "../create.js";
import { type DeleteOptions, deleteObject } from "../delete.js";
import type { ApiResource } from "../resources.js";
import type { ApiRequest, Cause, Write } from "../server.js";
import { StatusError } from "../status.js";
import type { StoredObject } from "../storage.js";
import { updateWith } from "../update.js";

/** As the real ones are named in managedFields. */
export type Manager = "kube-controller-manager" | "kube-apiserver";

/** Undefined for an object that its CRD has left behind, which no controller can see. */
export function requestFor(cause: Cause, object: StoredObject, subresource = ""): ApiRequest | undefined {
  const { server, changes } = cause;
  const resource = server.resources.defining(object) ?? server.resources.storing(object.groupKind);
  return (
    resource && { server, changes, resource, namespace: object.namespace, name: object.name, subresource, warnings: [] }
  );
}

function asWrite(request: ApiRequest, manager: Manager): Write {
  return { ...request, manager, dryRun: false, fieldValidation: "Ignore", options: {} };
}

/** An object that is gone, or has become another of the same name, needs no more work. */
function unlessGone(error: unknown): void {
  if (!(error instanceof StatusError && (error.code === 404 || error.code === 409))) throw error;
}

/** With null for a policy, the object's own finalizers decide. */
export async function remove(
  cause: Cause,
  object: StoredObject,
  propagationPolicy: string | null = "Background",
): Promise<void> {
  const request = requestFor(cause, object);
  const options: DeleteOptions = {
    ...(propagationPolicy && { propagationPolicy }),
    preconditions: { uid: object.uid },
  };
  if (request) await deleteObject(request, options).catch(unlessGone);
}

/** `change` edits the object as it is at that moment, and again if another write comes between. */
export async function edit<Edited extends Fields>(
  cause: Cause,
  object: StoredObject,
  manager: Manager,
  change: (object: Edited) => void,
  subresource?: string,
): Promise<void> {
  const request = requestFor(cause, object, subresource);
  const edited = (live: Fields): Fields => {
    if ((live.metadata as Fields).uid === object.uid) change(live as Edited);
    return live;
  };
  if (request) await updateWith(asWrite(request, manager), edited).catch(unlessGone);
}

export async function add(cause: Cause, resource: ApiResource, object: Fields): Promise<void> {
  const namespace = ((object.metadata as Fields).namespace as string | undefined) ?? "";
  const request = { ...cause, resource, namespace, name: "", subresource: "", warnings: [] };
  await create(asWrite(request, "kube-apiserver"), object).catch(unlessGone);
}
