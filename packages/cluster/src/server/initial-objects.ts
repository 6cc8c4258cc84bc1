// Creates the objects that a test starts with.

import { ValidationError } from "@kubekinds/runtime";
import { type Fields, isObject, show, toPlain, unpackLists, valueAt } from "@kubekinds/runtime/internal";
import { matchesAt, textAt } from "../field-patterns.js";
import { importAdvice } from "../kinds/missing-imports.js";
import { CRD, CRD_GROUP_KIND, packageOf, typeOf } from "../kinds/registry.js";
import { DEFAULT_NAMESPACE } from "../options.js";
import { ensure } from "../store/identity.js";
import { strategyOf } from "../strategies.js";
import { validate } from "../validate.js";
import { remove } from "./controllers/client.js";
import { establish } from "./controllers/custom-resource-definitions.js";
import { settle } from "./controllers/settle.js";
import { create } from "./create.js";
import { findStored, getStored } from "./persist.js";
import type { ApiResource } from "./resources.js";
import { restore } from "./restore.js";
import { type Cause, isRestored, type Server, type Write } from "./server.js";
import { badRequest, StatusError } from "./status.js";
import { update } from "./update.js";

/** Other objects need these. */
const EARLY = [CRD, "Namespace", "PriorityClass", "RuntimeClass", "StorageClass", "IngressClass", "ServiceCIDR"];
const ASKED_BY_SERVICE = ["spec.clusterIP", "spec.clusterIPs.*", "spec.ports.*.nodePort", "spec.healthCheckNodePort"];

function builtInKindOf(object: unknown): string {
  const type = typeOf(object);
  return type && packageOf(type) ? type.kind : "";
}

function turnOf(object: unknown): number {
  const kind = builtInKindOf(object);
  if (EARLY.includes(kind)) return EARLY.indexOf(kind);
  // Or else another Service might be given the address or the port that this one asks for.
  const isAsked = (pattern: string): boolean => matchesAt(object, pattern).some(({ value }) => value);
  if (kind === "Service" && ASKED_BY_SERVICE.some(isAsked)) return EARLY.length;
  // A quota would charge for objects that a real cluster has admitted already.
  return EARLY.length + (kind === "ResourceQuota" ? 2 : 1);
}

function resourceFor({ resources, kinds, options }: Server, object: unknown): ApiResource {
  const type = typeOf(object);
  const resource = type && resources.of(type);
  if (resource) return resource;
  const definition = kinds.definitionOf(type);
  if (type && packageOf(type) && !(definition && strategyOf(definition, kinds)))
    throw new TypeError(`the cluster has no ${type.kind}: ${importAdvice(type)}`);
  const issues = validate(object, kinds, options).filter(({ field }) => ["", "apiVersion", "kind"].includes(field));
  if (issues.length > 0) throw new ValidationError(issues, type?.kind ?? "The object", object);
  throw new TypeError(`the cluster cannot start with a ${type?.kind}, since it stores no such kind`);
}

async function createObject(cause: Cause, object: Fields, systemUids: ReadonlySet<string>): Promise<Write> {
  await cause.server.resources.load(typeOf(object)?.apiVersion ?? "");
  const resource = resourceFor(cause.server, object);
  const metadata: Fields = isObject(object.metadata) ? object.metadata : {};
  const write: Write = {
    ...cause,
    resource,
    namespace: resource.namespaced ? (textAt(metadata, "namespace") ?? DEFAULT_NAMESPACE) : "",
    name: textAt(metadata, "name") ?? "",
    subresource: "",
    warnings: [],
    dryRun: false,
    manager: "kubekinds",
    fieldValidation: "Strict",
    options: {},
    origin: { uid: textAt(metadata, "uid"), resourceVersion: textAt(metadata, "resourceVersion") },
  };
  // What was read from a cluster has a version that means nothing here.
  delete metadata.resourceVersion;
  const merge = { ...write, patchType: "merge" } as const;
  // It also has the objects that every cluster makes for itself.
  const stored = findStored(write);
  const { body } =
    stored && (resource.groupKind === "Namespace" || systemUids.has(stored.uid))
      ? await update(merge, toPlain({ metadata: { labels: metadata.labels, annotations: metadata.annotations } }))
      : await (isRestored(write) ? restore : create)(write, object);
  const named = { ...merge, name: textAt(body, "metadata", "name") ?? "" };
  if (resource.groupKind === CRD_GROUP_KIND) await establish(cause, getStored(named));
  if (isRestored(write)) return named;
  const { status } = object;
  if (
    status &&
    resource.groupKind !== CRD_GROUP_KIND &&
    resource.subresources.includes("status") &&
    resource.groupKind !== "Namespace"
  )
    await update({ ...named, subresource: "status" }, { status });
  return named;
}

/** Names the object in whatever goes wrong with it. */
function failureAt(object: unknown): (error: Error) => never {
  return (error) => {
    if (!(error instanceof StatusError)) throw Object.assign(error, { object });
    const subject = `${typeOf(object)?.kind} ${show(textAt(object, "metadata", "name") ?? "")}`;
    const reason = error.message.startsWith(subject) ? error.message : `${subject} is refused: ${error.message}`;
    throw Object.assign(new Error(`the cluster cannot start, since ${reason}`, { cause: error.toStatus() }), {
      object,
    });
  };
}

/** In the order of their turns. Webhook configurations judge other objects, so they are a batch of their own. */
function batchesOf(objects: readonly unknown[]): unknown[][] {
  // A Service brings the IPAddress of its cluster IP with it.
  const isAllocated = (object: unknown): boolean =>
    textAt(object, "metadata", "labels", "ipaddress.kubernetes.io/managed-by") === "ipallocator.k8s.io";
  const judgesOthers = (object: unknown): boolean => builtInKindOf(object).endsWith("WebhookConfiguration");
  const ordered = objects
    .filter((object) => !isAllocated(object))
    .map((object) => ({ object, turn: turnOf(object) }))
    .sort((a, b) => a.turn - b.turn)
    .map(({ object }) => object);
  return [ordered.filter((object) => !judgesOthers(object)), ordered.filter(judgesOthers)];
}

function refuseSharedUids(objects: readonly unknown[]): void {
  const namesByUid = new Map<string, string>();
  for (const object of objects) {
    const [uid, ...name] = ["uid", "namespace", "name"].map((key) => textAt(object, "metadata", key));
    if (uid && ensure(namesByUid, uid, () => name.join("/")) !== name.join("/"))
      failureAt(object)(badRequest(`another object has its uid, ${show(uid)}`));
  }
}

async function createBatch(cause: Cause, objects: readonly unknown[], systemUids: ReadonlySet<string>): Promise<void> {
  const deletions = new Map<Write, unknown>();
  for (const object of objects) {
    const write = await createObject(cause, toPlain(object) as Fields, systemUids).catch(failureAt(object));
    if (valueAt(object, ["metadata", "deletionTimestamp"])) deletions.set(write, object);
  }
  // A Namespace or a CRD takes no new objects once it is being deleted.
  for (const [write, object] of deletions) await remove(cause, getStored(write), null).catch(failureAt(object));
}

/**
 * The controllers wait for them all, so that an object may come before its owner.
 *
 * @throws {Error} if one is refused. Its `object` is that one, and its `cause` is the Status.
 */
export async function createInitialObjects(cause: Cause, given: Iterable<unknown>): Promise<void> {
  const batches = batchesOf([...given].flatMap((value) => unpackLists(value).map((item) => item.value)));
  const systemUids = new Set(Array.from(cause.server.storage.all(undefined, undefined), ({ uid }) => uid));
  refuseSharedUids(batches.flat());
  for (const batch of batches) await createBatch(cause, batch, systemUids);
  await settle(cause);
}
