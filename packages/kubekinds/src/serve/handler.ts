// One HTTP request, from its credentials to its reply.
import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import type { TestCluster, WatchEvent } from "@kubekinds/cluster";
import { flagOf, internalError, locate, notAllowed, StatusError } from "@kubekinds/cluster/internal/server";
import { type Fields, valueAt } from "@kubekinds/runtime/internal";
import { type Addon, VisibleResources } from "./addons.js";
import { readBody } from "./bodies.js";
import { isResourcePath, sendDocument } from "./documents.js";
import { negotiate } from "./negotiation.js";
import { send, setWarnings, stream } from "./replies.js";
import { isView, viewerOf } from "./views.js";

const METHODS_WITH_BODY = ["POST", "PUT", "PATCH", "DELETE"];

/** A browser adds no bearer token of its own accord, so a page gets nowhere, whatever its name resolves to. */
function authenticate({ headers }: IncomingMessage, response: ServerResponse, token: Buffer): void {
  const given = Buffer.from(/^bearer +(.*)/i.exec(headers.authorization ?? "")?.[1] ?? "");
  if (given.length !== token.length || !timingSafeEqual(given, token)) {
    response.setHeader("connection", "close");
    throw new StatusError(401, "Unauthorized", "only the token in this cluster's kubeconfig is let in");
  }
  // A test of what some user may do would pass for no reason.
  if (headers["impersonate-user"])
    throw notAllowed("this cluster has one user and no RBAC, so nobody can be impersonated");
}

async function answer(
  cluster: TestCluster,
  resources: VisibleResources,
  message: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { method = "", url = "", headers } = message;
  const [path = ""] = url.split("?", 1);
  const server = cluster["~server"];
  if (!isResourcePath(path)) return sendDocument(server, resources, path.replace(/\/$/, ""), message, response);

  const request = locate({ server, changes: [] }, path, []);
  resources.refuseHidden(request.resource);
  const query = new URLSearchParams(url.slice(path.length));
  const isWatch = method === "GET" && !request.name && !!flagOf(query, "watch");
  const closing = isWatch ? new AbortController() : undefined;
  if (closing) response.on("close", () => closing.abort());
  const { format, view } = negotiate(
    headers.accept,
    ({ format, view }) => (!view || isView(view)) && !(isWatch && format === "yaml"),
  );
  const viewer = view && (await viewerOf(request, view, query, !request.name && method !== "POST" && !isWatch));
  const present = (body: Fields): Fields =>
    viewer && !(body.kind === "Status" && body.apiVersion === "v1") ? viewer(body) : body;
  const sent = METHODS_WITH_BODY.includes(method) ? await readBody(message, request) : {};

  const options = { ...sent, userAgent: headers["user-agent"], signal: closing?.signal };
  const { status, body, warnings, events } = await cluster.request(method, url, options);
  setWarnings(response, warnings);
  const delay = status >= 400 && valueAt(body, ["details", "retryAfterSeconds"]);
  if (delay) response.setHeader("retry-after", String(delay));
  if (!events || !closing) return send(response, status, present(body), format);
  await stream(response, events, ({ type, object }): WatchEvent => ({ type, object: present(object) }), closing.signal);
}

export function handlerOf(cluster: TestCluster, token: string, addons: readonly Addon[]): RequestListener {
  const resources = new VisibleResources(cluster["~server"], addons);
  const secret = Buffer.from(token);
  return async (message, response) => {
    try {
      // Another cluster may have this port later, and kubectl keeps replies on disk by the address.
      response.setHeader("cache-control", "no-store");
      authenticate(message, response, secret);
      await answer(cluster, resources, message, response);
    } catch (error) {
      if (response.headersSent) return void response.destroy();
      const refusal = error instanceof StatusError ? error : internalError(`kubekinds has a fault: ${error}`);
      send(response, refusal.code, refusal.toStatus());
    }
  };
}
