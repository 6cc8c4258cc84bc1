// Serves the folder `published` of the repository that is being compared, as someone else's Helm repositories.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import { join } from "node:path";

/** A comparison has a network namespace of its own, so the port is free. */
const PORT = 8879;
export const PUBLISHED_URL = `http://127.0.0.1:${PORT}`;

export async function servePublished(repository: () => string): Promise<Server> {
  const server = createServer(({ url = "" }, response) =>
    readFile(join(repository(), "published", new URL(url, PUBLISHED_URL).pathname)).then(
      (bytes) => response.end(bytes),
      () => response.writeHead(404).end(),
    ),
  );
  await once(server.listen(PORT, "127.0.0.1"), "listening");
  return server.unref();
}
