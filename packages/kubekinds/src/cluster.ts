import type { CreateClusterOptions, TestCluster } from "@kubekinds/cluster";
import { type Modules, startCluster, statuses, strategies } from "@kubekinds/cluster/internal/server";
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

/** The compiler of CRDs and the evaluator of CEL come with the kinds that have a use for them. */
const NEEDS_ALL_FEATURES = ["apiextensions-v1", "admissionregistration-v1"];

/** Even an import that has been made before takes Node a while. */
const imported = new Map<string, Promise<(object | undefined)[]>>();

/** An API server in this process, for tests. It serves every shipped kind that its release has. */
export function createCluster(options?: CreateClusterOptions): Promise<TestCluster> {
  // To import all the groups would be most of the start, and a test uses few.
  const modules: Modules = { groups: {}, updates: {}, strategies, statuses };
  modules.addPackage = async (name) => {
    const entries = imported.get(name) ?? Promise.all([LOADERS.groups[name]?.(), LOADERS.updates[name]?.()]);
    imported.set(name, entries);
    [modules.groups[name], modules.updates[name]] = await entries;
    if (!NEEDS_ALL_FEATURES.includes(name)) return;
    const { allModules } = await import("@kubekinds/cluster/internal/features");
    Object.assign(modules, allModules(modules.groups, modules.updates));
  };
  return startCluster(modules, options ?? {});
}
