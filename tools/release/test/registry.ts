import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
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

/** Verdaccio on loopback. It serves our own packages only from what is published to it, and passes on reads of others. */
export async function startRegistry(folder: string): Promise<Registry> {
  const host = `127.0.0.1:${await freePort()}`;
  const own = { access: "$all", publish: "$all" };
  const config = {
    storage: join(folder, "storage"),
    uplinks: { upstream: { url: (await run(ROOT, ["npm", "config", "get", "registry"])).trim() } },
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
