import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer as createHttpServer } from "node:http";
import { createRequire } from "node:module";
import { type AddressInfo, createServer } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { ROOT, run } from "../src/workspace.js";

export interface Registry {
  /** Points npm and pnpm at the registry, with a token and caches of their own. */
  settings: NodeJS.ProcessEnv;
  stop: () => void;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function configuredRegistry(): Promise<string> {
  return (await run(ROOT, ["npm", "config", "get", "registry"])).trim().replace(/\/?$/, "/");
}

/** A registry on loopback that has none of our packages, and notes those that it is `asked` for. It redirects other requests. */
export async function startRegistryWithoutUs(): Promise<Registry & { asked: string[] }> {
  const upstream = await configuredRegistry();
  const asked: string[] = [];
  const server = createHttpServer(({ url = "" }, response) => {
    if (!url.includes("kubekinds")) return void response.writeHead(307, { location: upstream + url.slice(1) }).end();
    asked.push(url);
    response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const settings = { npm_config_registry: `http://127.0.0.1:${port}/`, npm_config_audit: "false" };
  return { settings, asked, stop: () => server.close() };
}

/** Verdaccio on loopback. It serves our own packages only from what is published to it, and passes on reads of others. */
export async function startRegistry(folder: string): Promise<Registry> {
  const host = `127.0.0.1:${await freePort()}`;
  const own = { access: "$all", publish: "$all" };
  const config = {
    storage: join(folder, "storage"),
    uplinks: { upstream: { url: await configuredRegistry() } },
    packages: { "@kubekinds/*": own, kubekinds: own, "**": { access: "$all", proxy: "upstream" } },
    auth: { htpasswd: { file: join(folder, "htpasswd") } },
    web: { enable: false },
    log: { type: "stdout", level: "error" },
  };
  writeFileSync(join(folder, "config.yaml"), JSON.stringify(config));
  writeFileSync(
    join(folder, "npmrc"),
    `registry=http://${host}/\n//${host}/:_authToken=rehearsal\naudit=false\nfund=false\n`,
  );
  const program = join(dirname(createRequire(import.meta.url).resolve("verdaccio/package.json")), "bin/verdaccio");
  const server = spawn(process.execPath, [program, "--config", join(folder, "config.yaml"), "--listen", host], {
    stdio: "ignore",
  });
  for (let tries = 0; !(await fetch(`http://${host}/-/ping`).catch(() => undefined))?.ok; tries++) {
    if (tries > 300 || server.exitCode !== null) {
      server.kill();
      throw new Error("Verdaccio did not start");
    }
    await setTimeout(200);
  }
  return {
    settings: {
      npm_config_registry: `http://${host}/`,
      npm_config_userconfig: join(folder, "npmrc"),
      npm_config_cache_dir: join(folder, "pnpm-cache"),
    },
    stop: () => server.kill(),
  };
}
