import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:https";
import type { AddressInfo, Socket } from "node:net";
import type { TestCluster } from "@kubekinds/cluster";
import type { Addon } from "./addons.js";
import { LOOPBACK, selfSignedCertificate } from "./certificate.js";
import { handlerOf } from "./handler.js";
import type { Credentials } from "./kubeconfig.js";

export interface Listener extends Credentials {
  close(): Promise<void>;
}

/** Serves on a free port of loopback, with a new key and a new token. It writes no file. */
export async function listen(cluster: TestCluster, addons: readonly Addon[] = []): Promise<Listener> {
  // Discovery lists every kind.
  await cluster["~server"].kinds.loadGroup();
  const { key, cert } = selfSignedCertificate();
  const token = randomBytes(32).toString("base64url");
  // With no `ca`, Node would take the time to load its public authorities, of which we need none.
  const server = createServer({ key, cert, ca: cert }, handlerOf(cluster, token, addons));
  // If we closed idle connections, a client would now and then send on one just as it closed.
  server.keepAliveTimeout = 0;
  // Node's own `closeAllConnections` misses those that have not finished their handshake.
  const sockets = new Set<Socket>();
  server.on("connection", (socket: Socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
  await once(server.listen(0, LOOPBACK), "listening");
  // To fail to accept one connection, as when no file can be opened, is no reason to end the process.
  server.on("error", () => {});
  const url = `https://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
  const close = (): Promise<void> =>
    new Promise((resolve) => {
      server.close(() => resolve());
      for (const socket of sockets) socket.destroy();
    });
  return { url, certificate: cert, token, close };
}
