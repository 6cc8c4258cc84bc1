import type { CreateClusterOptions, TestCluster } from "@kubekinds/cluster";
import { allModules } from "@kubekinds/cluster/internal/features";
import { startCluster } from "@kubekinds/cluster/internal/server";
import { GROUPS } from "../generated/groups.js";
import { UPDATES } from "../generated/updates.js";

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

/** An API server in this process, for tests. It serves every shipped kind that its release has. */
export function createCluster(options?: CreateClusterOptions): Promise<TestCluster> {
  return startCluster(allModules(GROUPS, UPDATES), options ?? {});
}
