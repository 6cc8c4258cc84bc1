// Serves the folder `published` of the repository that is being compared, as someone else's Helm repositories.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { basename, dirname, join } from "node:path";

/** A comparison has a network namespace of its own, so the port is free. */
const PORT = 8879;
export const PUBLISHED_URL: string = `http://127.0.0.1:${PORT}`;

/** A chart that is there only as a folder is packed. */
async function contentOf(path: string): Promise<Buffer> {
  if (existsSync(path) || !path.endsWith(".tgz")) return readFileSync(path);
  return execFileSync("tar", ["-czf", "-", "-C", dirname(path), "--", basename(path, ".tgz")]);
}

export async function servePublished(repository: () => string): Promise<Server> {
  const server = createServer(({ url = "" }, response) =>
    contentOf(join(repository(), "published", new URL(url, PUBLISHED_URL).pathname)).then(
      (bytes) => response.end(bytes),
      () => response.writeHead(404).end(),
    ),
  );
  await once(server.listen(PORT, "127.0.0.1"), "listening");
  return server.unref();
}
