import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { createCluster } from "../dist/cluster.js";
import { serve } from "../dist/serve.js";
import { folderWith } from "./run-cli.js";

export const BIN = fileURLToPath(new URL("../bin/kubekinds.js", import.meta.url));
export const TABLE = "application/json;as=Table;v=v1;g=meta.k8s.io";
export const CONFIG_MAPS = "/api/v1/namespaces/default/configmaps";
/** An empty one that is named "a". */
export const PROTOBUF_CONFIG_MAP = "k8s\0\x0a\x0f\x0a\x02v1\x12\x09ConfigMap\x12\x05\x0a\x03\x0a\x01a";

/** Raw requests to the server of a kubeconfig in JSON. A body that is no string or buffer is sent as JSON. */
export function clientOf(kubeconfig) {
  const { clusters, users } = JSON.parse(readFileSync(kubeconfig, "utf8"));
  const url = clusters[0].cluster.server;
  const ca = atob(clusters[0].cluster["certificate-authority-data"]);
  const { token } = users[0].user;
  const start = (method, path, headers) =>
    request(url, { method, path, ca, headers: { authorization: `Bearer ${token}`, ...headers } });
  const open = async (method, path, { body, ...headers } = {}) => {
    const bytes = typeof body === "object" && !Buffer.isBuffer(body) ? JSON.stringify(body) : body;
    const length = bytes && !headers["transfer-encoding"] && { "content-length": Buffer.byteLength(bytes) };
    return (await once(start(method, path, { ...length, ...headers }).end(bytes), "response"))[0];
  };
  const send = async (...args) => {
    const response = await open(...args);
    const [{ statusCode: status, headersDistinct: headers }, content] = [response, await text(response)];
    return { status, headers, text: content, body: /^[{[]/.test(content) ? JSON.parse(content) : undefined };
  };
  return { url, ca, token, start, open, send, get: async (path, headers) => (await send("GET", path, headers)).body };
}

export async function* eventsOf(response) {
  try {
    for await (const line of createInterface({ input: response })) yield JSON.parse(line);
  } finally {
    response.destroy();
  }
}

/** A cluster that is served until the test ends. */
export async function served(options, serveOptions) {
  const cluster = await createCluster(options);
  const server = await serve(cluster, serveOptions);
  onTestFinished(server.close);
  return { cluster, ...server, ...clientOf(server.kubeconfig) };
}

/** `kubekinds serve` in a folder with these files, until the test ends. */
export async function serveCommand(args = [], files = {}, command = [process.execPath, BIN]) {
  const cwd = folderWith(files);
  const [program, ...rest] = [...command, "serve", "--kubeconfig", "config", ...args];
  const child = spawn(program, rest, { cwd });
  const [exit, stderr] = [once(child, "exit"), text(child.stderr)];
  onTestFinished(() => void child.kill());
  if (!(await Promise.race([once(child.stdout, "data"), exit.then(() => undefined)]))) throw new Error(await stderr);
  return { cwd, child, exit, stderr, kubeconfig: join(cwd, "config") };
}

export function widgetCrd(version = {}, names = {}) {
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "widgets.served.example.com" },
    spec: {
      group: "served.example.com",
      scope: "Namespaced",
      names: { kind: "Widget", plural: "widgets", ...names },
      versions: [{ name: "v1", served: true, storage: true, schema, ...version }],
    },
  };
}

export const WIDGETS = "/apis/served.example.com/v1/namespaces/default/widgets";
export const widget = (name, rest) => ({
  apiVersion: "served.example.com/v1",
  kind: "Widget",
  metadata: { name },
  ...rest,
});
