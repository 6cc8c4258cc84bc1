// A watch that outlives its connections: a list, and then one request after another from the last resourceVersion.
import { show } from "@kubekinds/runtime/internal";
import { actionOf, type Connection, call, failure } from "./call.js";
import { KnownObjects } from "./known-objects.js";
import { listAll } from "./list.js";
import { type ApiObject, instanceOf, type Resource } from "./resource.js";
import { StatusError, statusOf } from "./status-error.js";
import type { ListOptions, WatchEvent, WatchOptions } from "./types.js";
import { sleep } from "./waiting.js";
import { backoff, mayMend, needsList } from "./watch-faults.js";

/** The server ends each request after this long, so one that stays silent for longer is known to be dead. */
const TIMEOUT_SECONDS = 60;

/** The events of one request, bookmarks included. */
async function* changesSince(
  since: { resourceVersion: string | undefined; timeoutSeconds: number },
  connection: Connection,
  resource: Resource,
  { namespace, labelSelector, fieldSelector, signal }: ListOptions,
): AsyncGenerator<WatchEvent<ApiObject> | { type: "BOOKMARK"; object: ApiObject }> {
  const target = { resource, namespace };
  const action = actionOf("watch", target);
  const query = { labelSelector, fieldSelector, watch: true, allowWatchBookmarks: true, ...since };
  const { events = [] } = await call(connection, { method: "GET", target, action, query, signal });
  try {
    for await (const event of events) {
      const { type, object } = Object(event);
      if (type === "ERROR") throw new StatusError(action, object.code ?? 500, statusOf(object.code, object));
      if (!object?.metadata) throw new Error("the server sent something that is no event");
      yield { type, object };
    }
  } catch (error) {
    throw error instanceof StatusError ? error : failure(action, error);
  }
}

async function* follow(
  connection: Connection,
  resource: Resource,
  options: WatchOptions & { signal: AbortSignal },
): AsyncGenerator<WatchEvent<ApiObject>> {
  const known = new KnownObjects();
  let position: { resourceVersion: string | undefined } | undefined;
  let hasWorked = false;
  const { resyncSeconds = Infinity } = options;
  let resyncTime = Date.now() + resyncSeconds * 1000;
  for (let failures = 0; ; failures++) {
    let fault: unknown;
    let soundTime = Infinity;
    try {
      if (!position) {
        const { items, resourceVersion } = await listAll(connection, "watch", resource, options);
        [position, hasWorked] = [{ resourceVersion }, true];
        yield* known.catchUp(items);
      }
      const timeoutSeconds = Math.min(Math.max(Math.ceil((resyncTime - Date.now()) / 1000), 1), TIMEOUT_SECONDS);
      // A request that lasts for half its time was sound, even if nothing happens and it is then dropped.
      soundTime = Date.now() + timeoutSeconds * 500;
      for await (const event of changesSince({ ...position, timeoutSeconds }, connection, resource, options)) {
        const { resourceVersion } = event.object.metadata ?? {};
        if (resourceVersion !== position.resourceVersion) failures = 0;
        position = { resourceVersion };
        if (event.type !== "BOOKMARK") yield known.note(event);
      }
    } catch (error) {
      if (options.signal.aborted || !mayMend(error, hasWorked)) throw error;
      if (needsList(error)) position = undefined;
      else connection.warn(`${(error as Error).message}; trying again`);
      fault = error;
    }
    if (Date.now() >= soundTime) failures = 0;
    if (Date.now() >= resyncTime && position) {
      yield* known.repeat();
      resyncTime = Date.now() + resyncSeconds * 1000;
    }
    await sleep(backoff(failures, fault), options.signal);
  }
}

export function watch(
  connection: Connection,
  resource: Resource,
  options: WatchOptions,
): AsyncIterableIterator<WatchEvent<unknown>> {
  const { resyncSeconds = 1 } = options;
  if (!(resyncSeconds >= 1)) throw new TypeError(`resyncSeconds is ${show(resyncSeconds)}, but must be 1 or more`);
  const ending = new AbortController();
  const end = (): void => ending.abort();
  async function* untilEnded(): AsyncGenerator<WatchEvent<unknown>, undefined> {
    if (options.signal?.aborted) return;
    options.signal?.addEventListener("abort", end);
    try {
      for await (const { type, object } of follow(connection, resource, { ...options, signal: ending.signal })) {
        if (ending.signal.aborted) return;
        yield { type, object: instanceOf(resource, object) };
      }
    } catch (error) {
      if (!ending.signal.aborted) throw error;
    } finally {
      options.signal?.removeEventListener("abort", end);
      end();
    }
  }
  const events = untilEnded();
  const finish = events.return.bind(events);
  // A generator that waits for an event would not return until there is one.
  return Object.assign(events, {
    return() {
      end();
      return finish(undefined);
    },
  });
}
