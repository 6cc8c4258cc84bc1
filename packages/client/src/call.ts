// One call of the API: its query, its retries, its warnings, and the error for its refusal.
import { isObject } from "@kubekinds/runtime/internal";
import { writeJson } from "./json.js";
import { describe, pathOf, type Target } from "./resource.js";
import { StatusError, statusOf } from "./status-error.js";
import type { Reply, Transport } from "./transport.js";
import { sleep, unlessAborted } from "./waiting.js";

/** As many as client-go makes. */
const MAX_RETRIES = 10;
/** A caller that would have to wait for longer is better off with the error. */
const MAX_RETRY_AFTER_SECONDS = 60;

export interface Connection {
  transport: Transport;
  warn(message: string): void;
}

export interface Call {
  method: string;
  target: Target;
  /** Completes "cannot …". */
  action: string;
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  contentType?: string | undefined;
  signal?: AbortSignal | undefined;
}

export const actionOf = (verb: string, target: Target): string => `${verb} ${describe(target)}`;

/** For a request that got no answer. */
export function failure(action: string, cause: unknown): Error {
  // When every address of a host fails, Node's error has a code and no message.
  const { message, code } = Object(cause);
  return new Error(`cannot ${action}: ${message || code || cause}`, { cause });
}

function refusal({ action, target }: Call, reply: Reply): StatusError {
  const { resource, subresource } = target;
  const status = { ...statusOf(reply.status, reply.body) };
  const { retryAfterSeconds } = reply;
  if (retryAfterSeconds !== undefined) status.details = { ...status.details, retryAfterSeconds };
  const { custom, statusSubresource } = resource["~facts"];
  if (reply.status === 404 && !status.details?.name) {
    const served = `${resource.plural}${subresource ? `/${subresource}` : ""} of ${resource.apiVersion}`;
    status.message = `the cluster does not serve ${served}${custom ? "; is its CRD installed and established?" : ""}`;
  } else if (reply.status === 404 && subresource && custom && !statusSubresource) {
    // The server says of a subresource that a CRD lacks what it says of a missing object.
    status.message += "; does its CRD have the status subresource?";
  }
  return new StatusError(action, reply.status, status);
}

/** Resolves with a reply that is a success. */
export async function call({ transport, warn }: Connection, given: Call): Promise<Reply> {
  const { method, target, action, query = {}, contentType, signal } = given;
  const parameters = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = String(new URLSearchParams(parameters.map(([key, value]): [string, string] => [key, String(value)])));
  const path = pathOf(target) + (search && `?${search}`);
  const body = given.body === undefined ? undefined : writeJson(given.body);
  for (let retries = 0; ; retries++) {
    signal?.throwIfAborted();
    const sent = transport.send({ method, path, body, contentType, signal, isWatch: "watch" in query });
    const reply = await unlessAborted(sent, signal).catch((error) => {
      throw signal?.aborted ? signal.reason : failure(action, error);
    });
    for (const warning of reply.warnings) warn(`${action}: ${warning}`);
    if (reply.status < 300) {
      if (reply.events || isObject(reply.body)) return reply;
      throw failure(action, "the reply is not an object in JSON; is this the address of an API server?");
    }
    const error = refusal(given, reply);
    // After these two the server has done nothing, so even a write is safe to repeat.
    const seconds = reply.status === 429 || reply.status === 503 ? error.details.retryAfterSeconds : undefined;
    if (seconds === undefined || seconds > MAX_RETRY_AFTER_SECONDS || retries === MAX_RETRIES) throw error;
    await sleep(seconds * 1000, signal);
  }
}
