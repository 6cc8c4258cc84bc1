// What a watch does about a request that has failed.
import { StatusError } from "./status-error.js";

const FIRST_BACKOFF_MS = 100;
const MAX_BACKOFF_MS = 30_000;
const MAX_RETRY_AFTER_MS = 300_000;

const NETWORK_FAULT = /^E(?:CONN(?:REFUSED|RESET|ABORTED)|TIMEDOUT|PIPE|(?:HOST|NET)(?:UNREACH|DOWN)|AI_AGAIN)$/;

/** The resourceVersion is older than the server's history or, after a restore of etcd, newer. */
export function needsList(error: unknown): boolean {
  if (!(error instanceof StatusError)) return false;
  return error.code === 410 || error.causes.some(({ reason }) => reason === "ResourceVersionTooLarge");
}

/** A bad certificate or an unknown host is a mistake in the config, unless that same config has already worked. */
export function mayMend(error: unknown, hasWorked: boolean): boolean {
  if (error instanceof StatusError) return error.code >= 500 || [408, 410, 429].includes(error.code);
  return hasWorked || NETWORK_FAULT.test(Object(Object(error).cause).code);
}

/** The random part keeps the clients of a server that has restarted from all coming back at once. */
export function backoff(failures: number, error: unknown): number {
  const asked = error instanceof StatusError ? (error.details.retryAfterSeconds ?? 0) * 1000 : 0;
  const own = Math.min(FIRST_BACKOFF_MS * 2 ** failures, MAX_BACKOFF_MS) * (1 - Math.random() / 2);
  return Math.max(own, Math.min(asked, MAX_RETRY_AFTER_MS));
}
