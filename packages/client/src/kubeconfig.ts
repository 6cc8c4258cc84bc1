// From a KubeConfig to the options of one request. It is asked anew each time, since tokens and certificates expire.
import type { Agent } from "node:http";
import type { RequestOptions } from "node:https";
import { type Request, USER_AGENT } from "./transport.js";
import type { KubeConfig } from "./types.js";

/** Servers and load balancers close an idle connection after a minute or more. To close it first avoids a race. */
const MAX_IDLE_MS = 30_000;

function headersOf({ body, contentType = "application/json" }: Request): Record<string, string> {
  // Without a length, Node sends the body of a DELETE in a way that no server can read.
  const content = body && { "Content-Type": contentType, "Content-Length": String(Buffer.byteLength(body)) };
  return { Accept: "application/json", "User-Agent": USER_AGENT, ...content };
}

/** The options of the next request. Its agent, and so its connections, serve for as long as they would be made alike. */
export function connectionOptions(
  config: KubeConfig,
): (request: Request) => Promise<{ server: string; options: RequestOptions }> {
  let kept: { settings: unknown[]; agent: RequestOptions["agent"] } | undefined;
  return async (request) => {
    const cluster = config.getCurrentCluster();
    if (!cluster) throw new Error("the KubeConfig has no current cluster; load one, or set its context");
    const { server, proxyUrl } = cluster;
    const headers = headersOf(request);
    const options: RequestOptions = { headers, timeout: MAX_IDLE_MS };
    await config.applyToHTTPSOptions(options);
    // A token from a file may end in a line break, which no header can hold.
    if (headers.Authorization) headers.Authorization = headers.Authorization.trim();

    const { ca, cert, key, pfx, servername, rejectUnauthorized, agent } = options;
    const settings = [server, proxyUrl, ca, cert, key, pfx, servername, rejectUnauthorized];
    if (!kept || !process.getBuiltinModule("util").isDeepStrictEqual(settings, kept.settings))
      kept = { settings, agent: agent && Object.assign(agent as Agent, { keepAlive: true }) };
    return { server: server.replace(/\/+$/, ""), options: { ...options, agent: kept.agent } };
  };
}
