import type { CreateClusterOptions, TestCluster } from "@kubekinds/cluster";
import { allModules } from "@kubekinds/cluster/internal/features";
import { startCluster } from "@kubekinds/cluster/internal/server";
import { LOADERS } from "../generated/loaders.js";

export type {
  CreateClusterOptions,
  Reply,
  RequestOptions,
  TestCluster,
  WatchEvent,
  Webhook,
  WebhookHandler,
  WebhookResponse,
} from "@kubekinds/cluster";

/** Even an import that has been made before takes Node a while. */
const imported = new Map<string, Promise<(object | undefined)[]>>();

/** An API server in this process, for tests. It serves every shipped kind that its release has. */
export function createCluster(options?: CreateClusterOptions): Promise<TestCluster> {
  // To import all the groups would be most of the start, and a test uses few.
  const modules = allModules({}, {});
  modules.addPackage = async (name) => {
    const entries = imported.get(name) ?? Promise.all([LOADERS.groups[name]?.(), LOADERS.updates[name]?.()]);
    imported.set(name, entries);
    [modules.groups[name], modules.updates[name]] = await entries;
  };
  return startCluster(modules, options ?? {});
}
