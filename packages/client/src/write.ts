// The verbs that send an object or a patch, and get the stored object back.
import { type Fields, isObject, show } from "@kubekinds/runtime/internal";
import { actionOf, type Call, type Connection, call } from "./call.js";
import { type Crd, untilServed } from "./established.js";
import { type ApiObject, instanceOf, type Resource, type Target } from "./resource.js";
import type { ApplyOptions, PatchOptions, ReplaceOptions, WriteOptions } from "./types.js";

async function write(
  connection: Connection,
  request: Call,
  { fieldManager, dryRun, fieldValidation = "Strict", signal }: WriteOptions,
): Promise<unknown> {
  const { resource } = request.target;
  const query = { fieldManager, dryRun: dryRun ? "All" : undefined, fieldValidation, ...request.query };
  const stored = (await call(connection, { ...request, query, signal })).body as Fields;
  if (resource.kind === "CustomResourceDefinition" && !resource["~facts"].custom && !dryRun)
    await untilServed(connection, request.action, stored as object as Crd, signal);
  // A Binding is acted on and not stored, so the answer to it is a Status.
  const isStatus = stored.kind === "Status" && resource.kind !== "Status";
  return instanceOf(resource, isStatus ? (request.body as Fields) : stored);
}

export function create(
  connection: Connection,
  { resource, namespace, name }: Target,
  body: ApiObject,
  options: WriteOptions,
): Promise<unknown> {
  const action = actionOf("create", { resource, namespace, name: name || body.metadata?.generateName });
  return write(connection, { method: "POST", target: { resource, namespace }, action, body }, options);
}

export function replace(
  connection: Connection,
  object: Target,
  body: ApiObject,
  options: ReplaceOptions,
): Promise<unknown> {
  const target = { ...object, subresource: options.subresource };
  return write(connection, { method: "PUT", target, action: actionOf("replace", target), body }, options);
}

function patchTypeOf(resource: Resource, body: unknown, { type }: PatchOptions): string {
  if (Array.isArray(body)) return "json";
  if (!isObject(body)) throw new TypeError(`the patch is ${show(body)}, but must be an object or a list of operations`);
  return (type ? type === "merge" : resource["~facts"].custom) ? "merge" : "strategic-merge";
}

export function patch(connection: Connection, object: Target, body: unknown, options: PatchOptions): Promise<unknown> {
  const target = { ...object, subresource: options.subresource };
  const contentType = `application/${patchTypeOf(target.resource, body, options)}-patch+json`;
  return write(connection, { method: "PATCH", target, action: actionOf("patch", target), body, contentType }, options);
}

/** Of an object that was read back, the `uid` and `resourceVersion` stay, so that it cannot undo a later change. */
export function apply(
  connection: Connection,
  target: Target,
  object: ApiObject,
  options: ApplyOptions | undefined,
): Promise<unknown> {
  if (!options?.fieldManager)
    throw new TypeError("an apply needs the option fieldManager, which names who is applying");
  const { apiVersion, kind } = target.resource;
  const { name, namespace, uid, resourceVersion } = object.metadata ?? {};
  const fields = target.subresource
    ? { metadata: { name, namespace, uid, resourceVersion }, status: object.status }
    : { ...object, metadata: { ...object.metadata, managedFields: undefined } };
  const body = { ...fields, apiVersion: object.apiVersion ?? apiVersion, kind: object.kind ?? kind };
  const request = { method: "PATCH", target, action: actionOf("apply", target), body, query: { force: options.force } };
  return write(connection, { ...request, contentType: "application/apply-patch+yaml" }, options);
}
