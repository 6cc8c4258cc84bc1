// What the client needs of a cluster, and the simpler of the two ways to get it.
import { readJson } from "./json.js";

/** The server makes it the field manager of a write that names none. */
export const USER_AGENT = "kubekinds";

export interface Request {
  method: string;
  /** With its query. */
  path: string;
  /** JSON. */
  body?: string | undefined;
  contentType?: string | undefined;
  isWatch?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

export interface Reply {
  status: number;
  /** Text, if it is not JSON. */
  body?: unknown;
  warnings: readonly string[];
  /** From the header Retry-After. */
  retryAfterSeconds?: number | undefined;
  events?: AsyncIterable<unknown> | undefined;
}

export interface Transport {
  namespace(): string | undefined;
  send(request: Request): Promise<Reply>;
}

/** The part of what `createCluster` gives that the client calls. */
export interface TestCluster {
  request(
    method: string,
    path: string,
    options: { body: unknown; contentType: string | undefined; userAgent: string; signal: AbortSignal | undefined },
  ): Promise<Reply>;
}

export function testTransport(cluster: TestCluster): Transport {
  return {
    namespace: () => undefined,
    send: ({ method, path, body, contentType, signal }) =>
      cluster.request(method, path, { body: body && readJson(body), contentType, userAgent: USER_AGENT, signal }),
  };
}
