// A server on loopback that answers from a script, for what a sound API server cannot be made to do.
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { createClient } from "@kubekinds/client";
import { KubeConfig } from "@kubernetes/client-node";
import { onTestFinished } from "vitest";

export const json = (status, body, headers?) => (response) =>
  response.writeHead(status, headers).end(JSON.stringify(body));
export const status = (code, reason, details?) => ({ kind: "Status", code, reason, message: reason, details });
export const refuse = (code, reason, headers?) => json(code, status(code, reason), headers);
export const drop = (response) => response.destroy();
export const item = (name, resourceVersion = "1", uid = name) => ({ metadata: { name, uid, resourceVersion } });
export const page = (resourceVersion, items, next?) =>
  json(200, { metadata: { resourceVersion, continue: next }, items });

/** Listens until the test ends. Gives the port, and the sockets that are open. */
export async function listen(server) {
  const sockets = new Set();
  server.on("connection", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { port: server.address().port, sockets };
}

/** Each request gets the next step of the script. Those after its end get no answer. */
export async function mockServer(script, { tls, cluster, user, namespace, prefix = "" } = {}) {
  const requests = [];
  const server = (tls ? https : http).createServer(tls ?? {}, async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const { method, headers, socket } = request;
    const seen = { method, headers, socket, pathname, query: Object.fromEntries(searchParams) };
    const step = script[requests.push(seen) - 1];
    Object.assign(seen, { peer: socket.getPeerCertificate?.().fingerprint, body: await text(request) });
    step?.(response);
  });
  const { port, sockets } = await listen(server);
  const config = new KubeConfig();
  config.loadFromOptions({
    clusters: [
      { name: "a", server: `http${tls ? "s" : ""}://127.0.0.1:${port}${prefix}`, skipTLSVerify: !tls, ...cluster },
    ],
    users: [{ name: "a", ...user }],
    contexts: [{ name: "a", cluster: "a", user: "a", namespace }],
    currentContext: "a",
  });
  const warnings = [];
  const client = createClient(config, { onWarning: (message) => warnings.push(message) });
  return { client, config, requests, warnings, sockets, server, port };
}

/** Unlike `expect.poll`, it leaves a fake clock alone. */
export async function until(condition) {
  while (!condition()) await new Promise(setImmediate);
}
