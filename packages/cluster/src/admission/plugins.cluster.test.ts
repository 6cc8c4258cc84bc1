import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { startCluster } from "@kubekinds/conformance";
import { afterAll, test, vi } from "vitest";
import { CASES, play, WEBHOOKS } from "../../../../test/support/admission-cases.js";

const cluster = await startCluster({ forSequences: true, withWebhooks: true });
// The API server's own certificate is for 127.0.0.1, so it serves the webhooks too.
const [cert, key] = ["crt", "key"].map((ending) =>
  readFileSync(join(dirname(cluster.kubeconfig), `apiserver.${ending}`)),
);
const server = createServer({ cert, key }, async (incoming, outgoing) => {
  const { request, ...review } = await json(incoming);
  const handler = WEBHOOKS.find(({ name }) => incoming.url.startsWith(`/${name}`))?.mutate;
  outgoing.writeHead(handler ? 200 : 404, { "content-type": "application/json" });
  outgoing.end(JSON.stringify({ ...review, response: handler?.(request) }));
}).listen(0, "127.0.0.1");
await once(server, "listening");
afterAll(async () => {
  await cluster.stop();
  server.close();
});

const clientConfig = (name) => ({
  url: `https://127.0.0.1:${server.address().port}/${name}`,
  caBundle: cert.toString("base64"),
});
const send = (method, path, body) =>
  cluster.connection.send(method, path, body, method === "PATCH" ? "application/merge-patch+json" : undefined);

test.each(CASES)("$title", (each) =>
  play(each, send, clientConfig, (check) => vi.waitFor(check, { timeout: 5000, interval: 100 })),
);
