// From the values that the cluster gives to the bytes of a response.
import { once } from "node:events";
import type { ServerResponse } from "node:http";
import type { WatchEvent } from "@kubekinds/cluster";
import { printable } from "@kubekinds/repository/internal";
import { exactJson } from "@kubekinds/runtime/internal";
import { toYaml } from "@kubekinds/yaml";
import type { Accepted } from "./negotiation.js";

/** Characters of all the warnings of a reply. Past that the server cuts each short, and so keeps within clients' limits. */
const MAX_WARNINGS_LENGTH = 4096;
const SHORT_WARNING_LENGTH = 256;

export function setWarnings(response: ServerResponse, warnings: readonly string[]): void {
  const isTooLong = warnings.join("").length > MAX_WARNINGS_LENGTH;
  let room = MAX_WARNINGS_LENGTH;
  for (const warning of warnings) {
    if (room <= 0) return;
    const text = printable(isTooLong ? warning.slice(0, SHORT_WARNING_LENGTH) : warning);
    room -= text.length;
    // Node writes a header as Latin-1, and clients read this one as UTF-8.
    response.appendHeader("warning", `299 - "${Buffer.from(text.replace(/["\\]/g, "\\$&")).toString("latin1")}"`);
  }
}

export function sendBytes(response: ServerResponse, status: number, type: string, content: string | Uint8Array): void {
  // With a string, Node would write the headers in its encoding too.
  const bytes = Buffer.from(content);
  response.writeHead(status, { "content-type": type, "content-length": bytes.length }).end(bytes);
}

export function send(
  response: ServerResponse,
  status: number,
  body: object,
  format: Accepted["format"] = "json",
): void {
  sendBytes(response, status, `application/${format}`, format === "yaml" ? toYaml(body) : `${exactJson(body)}\n`);
}

/** It takes the next event only when the socket has room, so a watcher that does not read holds one event at most. */
export async function stream(
  response: ServerResponse,
  events: AsyncIterable<WatchEvent>,
  present: (event: WatchEvent) => WatchEvent,
  signal: AbortSignal,
): Promise<void> {
  response.writeHead(200, { "content-type": "application/json" }).write(Buffer.alloc(0));
  for await (const event of events) {
    if (!response.write(`${exactJson(present(event))}\n`)) await once(response, "drain", { signal });
  }
  response.end();
}
