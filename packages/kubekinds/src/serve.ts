import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestCluster } from "@kubekinds/cluster";
import { ADDONS, type Addon } from "./serve/addons.js";
import { kubeconfigText } from "./serve/kubeconfig.js";
import { listen } from "./serve/listen.js";

export type { Addon };

export interface ServeOptions {
  /** The projects whose shipped kinds clients see, besides those of Kubernetes. */
  addons?: readonly Addon[] | undefined;
}

export interface Served {
  /** Such as `https://127.0.0.1:40297`. Only the kubeconfig has the certificate and the token for it. */
  url: string;
  /** The path of a kubeconfig that only this user can read: for `kubectl --kubeconfig`, or `KubeConfig.loadFromFile`. */
  kubeconfig: string;
  /** Ends every connection, and removes the kubeconfig. The cluster keeps its objects. */
  close(): Promise<void>;
}

/** Puts a cluster from `createCluster` behind HTTPS on loopback, for clients in any language. */
export async function serve(cluster: TestCluster, options?: ServeOptions): Promise<Served> {
  if (!cluster?.["~server"]) throw new TypeError("serve takes a cluster; is the await before createCluster missing?");
  const { addons = [] } = options ?? {};
  if (!Array.isArray(addons) || !addons.every((addon) => ADDONS.includes(addon)))
    throw new TypeError(`addons must be a list with some of ${ADDONS.join(", ")}`);
  const listener = await listen(cluster, addons);
  let folder: string | undefined;
  const remove = (): void => void (folder && rmSync(folder, { recursive: true, force: true }));
  const close = (): Promise<void> => {
    process.off("exit", remove);
    remove();
    return listener.close();
  };
  try {
    folder = mkdtempSync(join(tmpdir(), "kubekinds-serve-"));
    process.once("exit", remove);
    const kubeconfig = join(folder, "kubeconfig");
    writeFileSync(kubeconfig, kubeconfigText(listener), { mode: 0o600 });
    return { url: listener.url, kubeconfig, close };
  } catch (error) {
    await close();
    throw error;
  }
}
