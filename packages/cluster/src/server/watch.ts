// A watch is a place in the history. It holds no events of its own, and ends with a 410 if it falls too far behind.

import { CRD_GROUP_KIND } from "../kinds/registry.js";
import type { Change } from "./history.js";
import { candidatesAt, refuseFutureRevision } from "./list.js";
import { type ListOptions, listOptionsOf } from "./options.js";
import { readAs } from "./persist.js";
import { type Selection, selectionOf } from "./selection.js";
import type { ApiRequest, WatchEvent } from "./server.js";
import { expired, StatusError } from "./status.js";
import type { StoredObject } from "./storage.js";

const BOOKMARK_INTERVAL_MS = 60_000;

function bookmark({ resource }: ApiRequest, revision: number, annotations?: Record<string, string>): WatchEvent {
  const metadata = { resourceVersion: String(revision), ...(annotations && { annotations }) };
  return { type: "BOOKMARK", object: { kind: resource.kind, apiVersion: resource.apiVersion, metadata } };
}

/** An object that comes to match the selectors is added, and one that ceases to is deleted. */
function eventOf({ server, resource }: ApiRequest, selection: Selection, change: Change): WatchEvent | undefined {
  const [before, after] = [change.before, change.after].map((object) => object && selection.matches(object) && object);
  if (after) return { type: before ? "MODIFIED" : "ADDED", object: readAs(server, resource, after) };
  if (!before) return undefined;
  const object = readAs(server, resource, before);
  object.metadata.resourceVersion = String(change.revision);
  return { type: "DELETED", object };
}

/** Resolves at the next change to the kind or to a CRD, after `delay` milliseconds, or when the signal is aborted. */
function nextChange({ server, resource }: ApiRequest, delay: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      for (const stop of stops) stop();
      clearTimeout(timer);
      signal.removeEventListener("abort", wake);
      resolve();
    };
    const kinds = [resource.groupKind, CRD_GROUP_KIND];
    const stops = kinds.map((groupKind) => server.storage.history.listen(groupKind, wake));
    const timer = delay < Infinity ? setTimeout(wake, Math.min(delay, BOOKMARK_INTERVAL_MS)) : undefined;
    signal.addEventListener("abort", wake);
  });
}

interface Start {
  revision: number;
  /** Undefined if the watch has no initial events. */
  objects: StoredObject[] | undefined;
  deadline: number;
}

async function* eventsFrom(
  request: ApiRequest,
  selection: Selection,
  { allowWatchBookmarks, sendInitialEvents }: ListOptions,
  { revision, objects, deadline }: Start,
  signal: AbortSignal,
): AsyncGenerator<WatchEvent> {
  const { server, resource } = request;
  const { history } = server.storage;
  let position = revision;
  let bookmarkTime = allowWatchBookmarks ? Date.now() + BOOKMARK_INTERVAL_MS : Infinity;
  try {
    for (const stored of objects?.splice(0) ?? []) {
      if (signal.aborted) return;
      if (selection.matches(stored)) yield { type: "ADDED", object: readAs(server, resource, stored) };
    }
    if (sendInitialEvents && allowWatchBookmarks)
      yield bookmark(request, position, { "k8s.io/initial-events-end": "true" });
    while (!signal.aborted) {
      if (!history.reaches(resource.groupKind, position))
        throw expired(
          `the history no longer reaches back to resourceVersion ${position}; list again, and watch from there`,
        );
      const change = history.next(resource.groupKind, position);
      position = change?.revision ?? Math.max(position, history.revision);
      const event = change && eventOf(request, selection, change);
      if (event) yield event;
      if (change) continue;
      // The server ends the watches of a CRD that has changed, so that their clients get the new schema.
      if (server.kinds.definitionOf(resource) !== resource.definition) return;
      const now = Date.now();
      if (allowWatchBookmarks && now >= Math.min(bookmarkTime, deadline)) {
        bookmarkTime = now + BOOKMARK_INTERVAL_MS;
        yield bookmark(request, position);
      } else if (now < deadline) await nextChange(request, Math.min(bookmarkTime, deadline) - now, signal);
      if (now >= deadline) return;
    }
  } catch (error) {
    if (!(error instanceof StatusError)) throw error;
    yield { type: "ERROR", object: error.toStatus() };
  }
}

/** It starts at once, so a change that is made before the first event is asked for is not missed. */
export function watch(
  request: ApiRequest,
  query: URLSearchParams,
  given: AbortSignal | undefined,
): AsyncIterableIterator<WatchEvent> {
  const { server } = request;
  const options = listOptionsOf(query);
  const { resourceVersion, timeoutSeconds, sendInitialEvents = !resourceVersion } = options;
  const selection = selectionOf(request, query);
  if (sendInitialEvents) refuseFutureRevision(server, resourceVersion ?? 0);
  const revision = (!sendInitialEvents && resourceVersion) || server.storage.history.revision;
  const objects = sendInitialEvents ? candidatesAt(request, selection, revision) : undefined;
  const deadline = timeoutSeconds > 0 ? Date.now() + timeoutSeconds * 1000 : Infinity;
  const ending = new AbortController();
  const signal = given ? AbortSignal.any([given, ending.signal]) : ending.signal;
  const events = eventsFrom(request, selection, options, { revision, objects, deadline }, signal);
  const iterator: AsyncIterableIterator<WatchEvent> = {
    [Symbol.asyncIterator]: () => iterator,
    next: () => events.next(),
    // A generator that waits for a change would not end until there is one.
    return() {
      ending.abort();
      return events.return(undefined);
    },
  };
  return iterator;
}
