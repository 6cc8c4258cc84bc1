import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/**
 * A server on loopback until the test ends. Each path gives a body, a status, a status and headers, or a function that
 * returns one of those. Others give 404.
 */
export async function serve(files) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ url: request.url, headers: request.headers });
    const entry = files[request.url.replace(/\?.*/, "")] ?? 404;
    const found = typeof entry === "function" ? entry() : entry;
    if (Array.isArray(found)) response.writeHead(...found).end();
    else if (typeof found === "number") response.writeHead(found).end();
    else response.end(found);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(stop);
  return { origin: `http://127.0.0.1:${server.address().port}`, requests, stop };
}
