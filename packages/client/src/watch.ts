// A watch that outlives its connections: a list, and then one request after another from the last resourceVersion.
import { actionOf, type Connection, call, failure } from "./call.js";
import { KnownObjects } from "./known-objects.js";
import { listAll } from "./list.js";
import { type ApiObject, instanceOf, type Resource } from "./resource.js";
import { StatusError, statusOf } from "./status-error.js";
import type { ListOptions, WatchEvent } from "./types.js";
import { sleep } from "./waiting.js";

/** The server ends each request after this long, so one that stays silent for longer is known to be dead. */
const TIMEOUT_SECONDS = 60;
const FIRST_BACKOFF_MS = 100;
const MAX_BACKOFF_MS = 30_000;
const MAX_RETRY_AFTER_MS = 300_000;
/** A request that lasted this long was sound, even if nothing happened. */
const SOUND_AFTER_MS = 10_000;

const NETWORK_FAULT = /^E(?:CONN(?:REFUSED|RESET|ABORTED)|TIMEDOUT|PIPE|(?:HOST|NET)(?:UNREACH|DOWN)|AI_AGAIN)$/;

/** The resourceVersion is older than the server's history or, after a restore of etcd, newer. */
function needsList(error: unknown): boolean {
  if (!(error instanceof StatusError)) return false;
  return error.code === 410 || error.causes.some(({ reason }) => reason === "ResourceVersionTooLarge");
}

/** A bad certificate or an unknown host is a mistake in the config, unless that same config has already worked. */
function mayMend(error: unknown, hasWorked: boolean): boolean {
  if (error instanceof StatusError) return error.code >= 500 || [408, 410, 429].includes(error.code);
  return hasWorked || NETWORK_FAULT.test(Object(Object(error).cause).code);
}

/** The random part keeps the clients of a server that has restarted from all coming back at once. */
function backoff(failures: number, error: unknown): number {
  const asked = error instanceof StatusError ? (error.details.retryAfterSeconds ?? 0) * 1000 : 0;
  const own = Math.min(FIRST_BACKOFF_MS * 2 ** failures, MAX_BACKOFF_MS) * (1 - Math.random() / 2);
  return Math.max(own, Math.min(asked, MAX_RETRY_AFTER_MS));
}

/** The events of one request, bookmarks included. */
async function* changesSince(
  resourceVersion: string | undefined,
  connection: Connection,
  resource: Resource,
  { namespace, labelSelector, fieldSelector, signal }: ListOptions,
): AsyncGenerator<WatchEvent<ApiObject> | { type: "BOOKMARK"; object: ApiObject }> {
  const target = { resource, namespace };
  const action = actionOf("watch", target);
  const watching = { watch: true, resourceVersion, allowWatchBookmarks: true, timeoutSeconds: TIMEOUT_SECONDS };
  const query = { labelSelector, fieldSelector, ...watching };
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
  options: ListOptions & { signal: AbortSignal },
): AsyncGenerator<WatchEvent<ApiObject>> {
  const known = new KnownObjects();
  let position: { resourceVersion: string | undefined } | undefined;
  let hasWorked = false;
  for (let failures = 0; ; failures++) {
    let fault: unknown;
    let start = Infinity;
    try {
      if (!position) {
        const { items, resourceVersion } = await listAll(connection, "watch", resource, options);
        [position, hasWorked] = [{ resourceVersion }, true];
        yield* known.catchUp(items);
      }
      start = Date.now();
      for await (const event of changesSince(position.resourceVersion, connection, resource, options)) {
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
    if (!fault && Date.now() - start >= SOUND_AFTER_MS) failures = 0;
    await sleep(backoff(failures, fault), options.signal);
  }
}

export function watch(
  connection: Connection,
  resource: Resource,
  options: ListOptions,
): AsyncIterableIterator<WatchEvent<unknown>> {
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
