// Requests to a real cluster. Node's modules are fetched when they are used, so that the client also loads in a browser.
import type { ClientRequest, IncomingMessage } from "node:http";
import type { RequestOptions } from "node:https";
import { readJson } from "./json.js";
import { connectionOptions } from "./kubeconfig.js";
import type { Reply, Request, Transport } from "./transport.js";
import type { KubeConfig } from "./types.js";

/** The server answers within a minute, and is asked to end each watch after one. A connection that is silent for longer is dead. */
const MAX_SILENCE_MS = 75_000;

const WARNING = /(?:^|,)\s*299 \S+ "((?:[^"\\]|\\.)*)"/g;

async function unlessSilent<Value>(awaited: Promise<Value>, stream: ClientRequest | IncomingMessage): Promise<Value> {
  const giveUp = (): void => {
    const error = new Error(`the server has sent nothing for ${MAX_SILENCE_MS / 1000} seconds`);
    stream.destroy(Object.assign(error, { code: "ETIMEDOUT" }));
  };
  const timer = setTimeout(giveUp, MAX_SILENCE_MS);
  return awaited.finally(() => clearTimeout(timer));
}

/** Silence counts only while we wait, so a reader may take as long as it likes. */
async function* chunksOf(response: IncomingMessage): AsyncGenerator<string> {
  const chunks = response.setEncoding("utf8")[Symbol.asyncIterator]();
  try {
    for (;;) {
      const { done, value } = await unlessSilent(chunks.next(), response);
      if (done) return;
      yield value;
    }
  } finally {
    response.destroy();
  }
}

/** Each event is one line. One that is cut short is dropped, and comes again when the watch resumes. */
async function* eventsOf(response: IncomingMessage): AsyncGenerator<unknown> {
  let begun = "";
  for await (const chunk of chunksOf(response)) {
    const lines = chunk.split("\n");
    lines[0] = begun + lines[0];
    begun = lines.pop() ?? "";
    for (const line of lines) if (line.trim()) yield readJson(line);
  }
}

async function bodyOf(response: IncomingMessage): Promise<unknown> {
  let text = "";
  for await (const chunk of chunksOf(response)) text += chunk;
  try {
    return readJson(text);
  } catch (error) {
    if (error instanceof RangeError) throw error;
    return text;
  }
}

/** Node reads a header as Latin-1, and the server writes this one as UTF-8. */
function warningsIn(header: string = ""): string[] {
  const warnings = Buffer.from(header, "latin1").toString().matchAll(WARNING);
  return [...warnings].map(([, text = ""]) => text.replace(/\\(.)/g, "$1"));
}

/** The header has a number of seconds or a date. */
function secondsIn(header: string = ""): number | undefined {
  const seconds = /^\d+$/.test(header) ? Number(header) : Math.ceil((Date.parse(header) - Date.now()) / 1000);
  return Number.isNaN(seconds) ? undefined : Math.max(seconds, 0);
}

function respond(url: URL, options: RequestOptions, request: Request): Promise<IncomingMessage> {
  const { method, body, signal } = request;
  signal?.throwIfAborted();
  const http = url.protocol === "http:" ? process.getBuiltinModule("http") : process.getBuiltinModule("https");
  const sent = http.request(url, { ...options, method });
  // Given the signal itself, Node would tie it to the socket too, and so end another request that reuses the socket.
  const abort = (): void => void sent.destroy();
  signal?.addEventListener("abort", abort);
  sent.once("close", () => signal?.removeEventListener("abort", abort));
  const response = new Promise<IncomingMessage>((resolve, reject) => {
    sent.on("response", resolve).on("error", reject);
  });
  sent.end(body);
  return unlessSilent(response, sent).catch((error: NodeJS.ErrnoException) => {
    // The server may close an idle connection just as we take it up again. Only a read is safe to repeat.
    if (method !== "GET" || !sent.reusedSocket || error.code !== "ECONNRESET") throw error;
    return respond(url, options, request);
  });
}

export function httpTransport(config: KubeConfig): Transport {
  const connect = connectionOptions(config);
  return {
    namespace: () => config.getContextObject(config.getCurrentContext())?.namespace?.trim(),
    async send(request): Promise<Reply> {
      const { server, options } = await connect(request);
      const response = await respond(new URL(server + request.path), options, request);
      const { statusCode: status = 0, headers } = response;
      const reply = { status, warnings: warningsIn(headers.warning) };
      if (request.isWatch && status === 200) return { ...reply, events: eventsOf(response) };
      return { ...reply, body: await bodyOf(response), retryAfterSeconds: secondsIn(headers["retry-after"]) };
    },
  };
}
