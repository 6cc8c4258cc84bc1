import * as core from "@kubekinds/core-v1";
import * as coreUpdates from "@kubekinds/core-v1/internal/updates";
import * as scheduling from "@kubekinds/scheduling-v1";
import * as schedulingUpdates from "@kubekinds/scheduling-v1/internal/updates";
import { allModules } from "./features.js";
import { type CreateClusterOptions, startCluster, type TestCluster } from "./server/create-cluster.js";

export type { Webhook, WebhookHandler, WebhookResponse } from "./admission/webhooks/webhook.js";
export type { CreateClusterOptions, Reply, RequestOptions, TestCluster } from "./server/create-cluster.js";
export type { WatchEvent } from "./server/server.js";

/** An API server in this process, for tests. It serves the core group, PriorityClass, and the kinds that it is given. */
export function createCluster(options?: CreateClusterOptions): Promise<TestCluster> {
  return startCluster(
    allModules(
      { "core-v1": core, "scheduling-v1": scheduling },
      { "core-v1": coreUpdates, "scheduling-v1": schedulingUpdates },
    ),
    options ?? {},
  );
}
