// A list. Its pages all show the cluster as it was at the first, for as long as the history reaches back to then.

import { type Fields, show } from "@kubekinds/runtime/internal";
import { textAt } from "../field-patterns.js";
import { listOptionsOf } from "./options.js";
import { readAs } from "./persist.js";
import { type Selection, selectionOf } from "./selection.js";
import type { ApiRequest, Server } from "./server.js";
import { badRequest, expired, StatusError } from "./status.js";
import type { StoredObject } from "./storage.js";

/** Lists come in the order of the keys in storage. */
const keyOf = ({ namespace, name }: StoredObject): string => `${namespace}/${name}`;

/** The objects of the last list that had more pages, which spares each of them the sorting. */
const pagedLists = /*#__PURE__*/ new WeakMap<Server, { token: string; objects: StoredObject[]; start: number }>();

export function refuseFutureRevision({ storage }: Server, revision: number): void {
  if (revision <= storage.history.revision) return;
  const message = `the resourceVersion ${revision} is later than the cluster's, which is ${storage.history.revision}`;
  const causes = [{ reason: "ResourceVersionTooLarge", message }];
  throw new StatusError(504, "Timeout", message, { causes, retryAfterSeconds: 1 });
}

/** The objects that may match, in order, as they were at a revision. */
export function candidatesAt({ server, resource }: ApiRequest, selection: Selection, revision: number): StoredObject[] {
  const { storage } = server;
  const { groupKind } = resource;
  const { namespace = "", name } = selection;
  if (!storage.history.reaches(groupKind, revision))
    throw expired(`the history no longer reaches back to resourceVersion ${revision}; list again from the start`);
  const isSingle = name !== undefined && (!!namespace || !resource.namespaced);
  const current = isSingle
    ? [storage.find({ groupKind, namespace, name })]
    : storage.all(groupKind, selection.namespace);
  const objects = new Map<string, StoredObject | undefined>();
  for (let change = storage.history.next(groupKind, revision); change; ) {
    const object = (change.before ?? change.after) as StoredObject;
    if (!objects.has(keyOf(object)) && (!namespace || object.namespace === namespace))
      objects.set(keyOf(object), change.before);
    change = storage.history.next(groupKind, change.revision);
  }
  for (const object of current) if (object && !objects.has(keyOf(object))) objects.set(keyOf(object), object);
  return [...objects.keys()].sort().flatMap((key) => objects.get(key) ?? []);
}

function writeToken(revision: number, last: StoredObject): string {
  return btoa(`${revision} ${encodeURIComponent(keyOf(last))}`).replace(/=+$/, "");
}

function readToken(token: string): { revision: number; after: string } {
  try {
    const [, revision, key] = /^(\d+) (.+)$/.exec(atob(token)) as string[];
    return { revision: Number(revision), after: decodeURIComponent(key as string) };
  } catch {
    throw badRequest(`${show(token)} is no continue token of this cluster`);
  }
}

export function listPage(request: ApiRequest, query: URLSearchParams): { body: Fields; objects: StoredObject[] } {
  const { server, resource } = request;
  const { limit, continueToken, resourceVersion, resourceVersionMatch } = listOptionsOf(query);
  const selection = selectionOf(request, query);
  if (continueToken && resourceVersion)
    throw badRequest("a continue token has its own resourceVersion, so none may be given beside it");
  const from = continueToken ? readToken(continueToken) : undefined;
  const isExact = resourceVersion && (resourceVersionMatch ? resourceVersionMatch === "Exact" : limit > 0);
  const revision = from?.revision ?? (isExact ? resourceVersion : server.storage.history.revision);
  refuseFutureRevision(server, from?.revision ?? resourceVersion ?? 0);

  const scope = JSON.stringify([resource.groupKind, selection.namespace, selection.name]);
  const paged = pagedLists.get(server);
  const kept =
    from && paged?.token === scope + continueToken && server.storage.history.reaches(resource.groupKind, revision)
      ? paged
      : undefined;
  const candidates =
    kept?.objects ?? candidatesAt(request, selection, revision).filter((each) => !from || keyOf(each) > from.after);
  const objects: StoredObject[] = [];
  // The watch cache answers a list at version 0, and knows no pages.
  const room = limit > 0 && resourceVersion !== 0 ? limit : Infinity;
  let next = kept?.start ?? 0;
  for (; next < candidates.length && objects.length < room; next++)
    if (selection.matches(candidates[next] as StoredObject)) objects.push(candidates[next] as StoredObject);

  const { custom } = resource.strategy;
  const metadata: Fields = { ...(custom && { continue: "" }), resourceVersion: String(revision) };
  if (next < candidates.length) {
    metadata.continue = writeToken(revision, objects.at(-1) as StoredObject);
    if (!selection.hasSelector) metadata.remainingItemCount = candidates.length - next;
    pagedLists.set(server, { token: scope + metadata.continue, objects: candidates, start: next });
  } else if (kept) pagedLists.delete(server);
  const items = objects.map((stored) => {
    const object = readAs(server, resource, stored);
    const { apiVersion: _apiVersion, kind: _kind, ...item } = object;
    return custom ? object : item;
  });
  const kind = textAt(resource.crd, "spec", "names", "listKind") ?? `${resource.kind}List`;
  return { body: { kind, apiVersion: resource.apiVersion, metadata, items }, objects };
}
