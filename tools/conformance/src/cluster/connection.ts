import { readFile, writeFile } from "node:fs/promises";
import { Agent, request } from "node:https";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { type Json, serialize, textAt } from "../json.js";
import { UsageError } from "../usage-error.js";

export interface Credentials {
  url: string;
  token: string;
  /** PEM. */
  certificateAuthority: string;
}

export interface Answer {
  status: number;
  body: Json;
  warnings: string[];
}

const TIMEOUT_MS = 60_000;

/** Requests to one API server, which must be on loopback. */
export class Connection {
  readonly credentials: Credentials;
  readonly #agent: Agent;
  readonly #headers: Record<string, string>;

  constructor(credentials: Credentials) {
    if (!/^https:\/\/127\.0\.0\.1:\d+$/.test(credentials.url)) {
      throw new UsageError("Only a server on 127.0.0.1 can be used. Start one with `pnpm conformance serve`.");
    }
    this.credentials = credentials;
    this.#headers = { authorization: `Bearer ${credentials.token}`, accept: "application/json" };
    this.#agent = new Agent({ keepAlive: true, ca: credentials.certificateAuthority });
  }

  send(
    method: string,
    path: string,
    body?: unknown,
    contentType = "application/json",
    userAgent?: string,
  ): Promise<Answer> {
    const { url } = this.credentials;
    const headers = { ...this.#headers, "content-type": contentType, ...(userAgent && { "user-agent": userAgent }) };
    return new Promise((resolve, reject) => {
      const options = { method, path, headers, agent: this.#agent, timeout: TIMEOUT_MS };
      const outgoing = request(url, options, (response) => {
        const isJson = response.headers["content-type"]?.includes("json");
        const warnings = (response.headersDistinct.warning ?? []).map(warningText);
        // A watch that ends by itself gives the list of its events.
        const isStream = response.statusCode === 200 && /[?&]watch=true/.test(path);
        text(response)
          .then((content) => (isStream ? `[${content.trim().split("\n")}]` : content))
          .then((content) => (isJson ? JSON.parse(content) : content))
          .then((parsed) => resolve({ status: response.statusCode ?? 0, body: parsed, warnings }), reject);
      });
      outgoing.on("timeout", () => outgoing.destroy(new Error(`${method} ${path} got no answer`)));
      const content = body === undefined ? "" : serialize(body);
      // Node states no length for the body of a DELETE.
      outgoing.setHeader("content-length", Buffer.byteLength(content));
      outgoing.on("error", reject).end(content);
    });
  }

  /** Calls `onEvent` with each event of a watch, until the server or `signal` ends it. */
  watch(path: string, signal: AbortSignal, onEvent: (event: Json) => void): Promise<void> {
    return new Promise((resolve, reject) => {
      const options = { path, headers: this.#headers, agent: this.#agent, signal };
      const outgoing = request(this.credentials.url, options, (response) => {
        createInterface(response)
          .on("line", (line) => onEvent(JSON.parse(line)))
          .on("error", reject);
        resolve();
      });
      outgoing.on("error", reject).end();
    });
  }

  close(): void {
    this.#agent.destroy();
  }
}

/** A header reads `299 - "text"`. */
function warningText(header: string): string {
  return header.slice(header.indexOf('"') + 1, -1).replace(/\\(.)/g, "$1");
}

export async function writeKubeconfig(file: string, { url, token, certificateAuthority }: Credentials): Promise<void> {
  const name = "conformance";
  const kubeconfig = {
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name, cluster: { server: url, "certificate-authority-data": btoa(certificateAuthority) } }],
    users: [{ name, user: { token } }],
    contexts: [{ name, context: { cluster: name, user: name, namespace: "default" } }],
    "current-context": name,
  };
  await writeFile(file, `${JSON.stringify(kubeconfig, null, 2)}\n`, { mode: 0o600 });
}

export async function readKubeconfig(file: string): Promise<Credentials> {
  try {
    const kubeconfig = JSON.parse(await readFile(file, "utf8"));
    return {
      url: textAt(kubeconfig, "clusters", 0, "cluster", "server"),
      token: textAt(kubeconfig, "users", 0, "user", "token"),
      certificateAuthority: atob(textAt(kubeconfig, "clusters", 0, "cluster", "certificate-authority-data")),
    };
  } catch (error) {
    throw new UsageError(`${file} is not a kubeconfig from \`pnpm conformance serve\`: ${(error as Error).message}`);
  }
}
