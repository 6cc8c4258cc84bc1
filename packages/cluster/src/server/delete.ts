// A deletion. An object goes at once unless a finalizer holds it or it has time to stop; then it is only marked.

import type { IDeleteOptions } from "@kubekinds/apimachinery";
import { type Fields, toPlain } from "@kubekinds/runtime/internal";
import type { Stored } from "@kubekinds/runtime/internal/updates";
import * as admission from "./admit.js";
import { timestampOf } from "./clock.js";
import { listPage } from "./list.js";
import { commit, findStored, getStored, persist, readAs } from "./persist.js";
import { type ApiObject, internalKindOf } from "./resources.js";
import type { ApiRequest, Result } from "./server.js";
import { conflict, detailsOf, StatusError } from "./status.js";
import { untilStored } from "./update.js";

export type DeleteOptions = Stored<IDeleteOptions>;

/** The finalizers by which the garbage collector is asked to act before an owner goes. */
export const ORPHAN = "orphan";
export const FOREGROUND = "foregroundDeletion";

function checkPreconditions({ resource, name }: ApiRequest, { metadata }: ApiObject, options: DeleteOptions): void {
  for (const field of ["uid", "resourceVersion"] as const) {
    const wanted = options.preconditions?.[field];
    if (wanted === undefined || wanted === metadata[field]) continue;
    // The server names the kind here, except where a kind has a deletion of its own.
    const names = resource.rules.beforeDelete ? resource : { ...internalKindOf(resource), plural: resource.kind };
    throw conflict(names, name, `has the ${field} ${metadata[field]}, but the precondition is ${wanted}`);
  }
}

/** The request decides, then a finalizer that the object has, and then the kind. */
function setPropagation({ resource }: ApiRequest, { metadata }: ApiObject, options: DeleteOptions): void {
  const { finalizers = [] } = metadata;
  const { orphanDependents, propagationPolicy } = options;
  const isPolicy = (finalizer: string): boolean => finalizer === ORPHAN || finalizer === FOREGROUND;
  const policy = orphanDependents === undefined ? propagationPolicy : orphanDependents ? "Orphan" : "Background";
  const byDefault = finalizers.find(isPolicy) ?? (resource.rules.orphansByDefault ? ORPHAN : undefined);
  const wanted = policy ? { Orphan: ORPHAN, Foreground: FOREGROUND }[policy] : byDefault;
  const chosen = wanted && !resource.rules.isNotCollected ? [wanted] : [];
  if (finalizers.filter(isPolicy).join() !== chosen.join())
    metadata.finalizers = [...finalizers.filter((finalizer) => !isPolicy(finalizer)), ...chosen];
}

/** A later request can shorten the time that an object has to stop, but not lengthen it. */
function markAsDeleting(request: ApiRequest, object: ApiObject, options: DeleteOptions): void {
  const { server, resource } = request;
  const { metadata } = object;
  const now = Date.parse(server.now());
  const asked = (options.gracePeriodSeconds ?? 0) < 0 ? 1 : options.gracePeriodSeconds;
  const { deletionTimestamp, deletionGracePeriodSeconds: earlier = 0 } = metadata;
  if (!deletionTimestamp) {
    const seconds = resource.rules.gracePeriodOf?.(object as never, asked) ?? 0;
    metadata.deletionTimestamp = timestampOf(now + seconds * 1000);
    metadata.deletionGracePeriodSeconds = seconds;
    if (metadata.generation) metadata.generation++;
  } else if (earlier > 0 && asked !== undefined && asked < earlier) {
    const deadline = Date.parse(deletionTimestamp) - (earlier - asked) * 1000;
    metadata.deletionTimestamp = timestampOf(Math.max(deadline, now));
    metadata.deletionGracePeriodSeconds = deadline < now ? Math.min(asked, 1) : asked;
  } else metadata.deletionGracePeriodSeconds = earlier;
}

async function attemptDelete(request: ApiRequest, options: DeleteOptions): Promise<Result | undefined> {
  const { server, resource, name } = request;
  const { rules } = resource;
  if (rules.permanent?.includes(name))
    throw new StatusError(
      403,
      "Forbidden",
      `the cluster cannot do without ${resource.kind} ${name}`,
      detailsOf(resource, name),
    );
  const stored = getStored(request);
  const live = readAs(server, resource, stored);
  checkPreconditions(request, live, options);
  const dryRun = !!options.dryRun?.length;
  const attributes = { ...request, operation: "DELETE", object: undefined, oldObject: live, dryRun, options } as const;
  await admission.mutate(attributes);
  await admission.validate(attributes);
  if (findStored(request) !== stored) return undefined;

  // Another version of a built-in kind may not hold all that is stored.
  const object = resource.strategy.custom ? (toPlain(live) as ApiObject) : stored.read();
  const pending = (body: Fields): Result => ({ status: options.orphanDependents === false ? 202 : 200, body });
  if (rules.beforeDelete && !stored.isDeleting) {
    object.metadata.deletionTimestamp = server.now();
    if (rules.propagatesWhenMarked) setPropagation(request, object, options);
    rules.beforeDelete(object as never, request);
    return pending(persist(request, stored, object, dryRun));
  }
  if (rules.isHeld?.(live as never)) return pending(live);
  markAsDeleting(request, object, options);
  const { deletionGracePeriodSeconds: seconds } = object.metadata;
  if (seconds && seconds === live.metadata.deletionGracePeriodSeconds) return pending(live);
  setPropagation(request, object, options);
  if (seconds || object.metadata.finalizers?.length) return pending(persist(request, stored, object, dryRun));

  // Watchers see a pod marked even when it has no time to stop.
  const isMarkedFirst = rules.gracePeriodOf && (!stored.isDeleting || live.metadata.deletionGracePeriodSeconds);
  const last = isMarkedFirst ? persist(request, stored, object, dryRun) : live;
  if (!dryRun) {
    commit(request, getStored(request));
    last.metadata.resourceVersion = String(server.storage.history.revision);
  }
  if (rules.returnsDeleted) return { status: 200, body: last };
  const details = { ...detailsOf(resource, name), uid: stored.uid };
  return { status: 200, body: { kind: "Status", apiVersion: "v1", metadata: {}, status: "Success", details } };
}

export function deleteObject(request: ApiRequest, options: DeleteOptions): Promise<Result> {
  const { orphanWarning } = request.resource.rules;
  if (orphanWarning && (options.propagationPolicy ?? options.orphanDependents) === undefined)
    request.warnings.push(orphanWarning);
  return untilStored(request, () => attemptDelete(request, options));
}

/** The reply lists the objects as they were before. */
export async function deleteCollection(
  request: ApiRequest,
  query: URLSearchParams,
  options: DeleteOptions,
): Promise<Result> {
  const { body, objects } = listPage(request, query);
  // The server goes past a kind's own deletion here, so a CRD leaves its objects in storage.
  const { beforeDelete, permanent, ...rules } = request.resource.rules;
  const resource = beforeDelete || permanent ? { ...request.resource, rules } : request.resource;
  for (const { name } of objects) {
    await deleteObject({ ...request, resource, name }, options).catch((error: unknown) => {
      if (!(error instanceof StatusError && error.code === 404)) throw error;
    });
  }
  return { status: 200, body };
}
