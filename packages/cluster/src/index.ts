import * as apimachineryUpdates from "@kubekinds/apimachinery/internal/updates";
import * as appsUpdates from "@kubekinds/apps-v1/internal/updates";
import * as batchUpdates from "@kubekinds/batch-v1/internal/updates";
import * as core from "@kubekinds/core-v1";
import * as coreUpdates from "@kubekinds/core-v1/internal/updates";
import type { Issue } from "@kubekinds/runtime";
import * as scheduling from "@kubekinds/scheduling-v1";
import * as schedulingUpdates from "@kubekinds/scheduling-v1/internal/updates";
import { allModules } from "./features.js";
import { KindRegistry, type Modules } from "./kinds/registry.js";
import { type CheckAllOptions, checkObjects, checkValue, type SetIssue } from "./objects.js";
import type { CheckOptions } from "./options.js";
import { type CreateClusterOptions, startCluster, type TestCluster } from "./server/create-cluster.js";

export type { Webhook, WebhookHandler, WebhookResponse } from "./admission/webhooks/webhook.js";
export type { CheckAllOptions, RelatedObject, SetIssue } from "./objects.js";
export type { CheckOptions } from "./options.js";
export type { CreateClusterOptions, Reply, RequestOptions, TestCluster } from "./server/create-cluster.js";
export type { WatchEvent } from "./server/server.js";

function ownModules(): Modules {
  return allModules(
    { "core-v1": core, "scheduling-v1": scheduling },
    {
      "core-v1": coreUpdates,
      "scheduling-v1": schedulingUpdates,
      // A generated class may embed types of these, such as a JobSpec.
      apimachinery: apimachineryUpdates,
      "apps-v1": appsUpdates,
      "batch-v1": batchUpdates,
    },
  );
}

let shipped: KindRegistry | undefined;

function shippedKinds(): KindRegistry {
  shipped ??= new KindRegistry({ ...ownModules(), isPartial: true });
  return shipped;
}

/**
 * As `check` from `kubekinds`, for the core group, PriorityClass, instances, and the kinds that it is given. Where a verdict
 * needs another import, an error names that.
 */
export function check(value: unknown, options?: CheckOptions): Issue[] {
  return checkValue(shippedKinds(), value, options);
}

/** For each object, in order, its issues when all are applied together. It knows the kinds that `check` does. */
export function checkAll(objects: Iterable<unknown>, options?: CheckAllOptions): SetIssue[][] {
  return checkObjects(shippedKinds().modules, objects, options ?? {});
}

/**
 * An API server in this process, for tests. It serves the core group, PriorityClass, the kinds that it is given, and those of
 * the instances that it starts with.
 */
export function createCluster(options?: CreateClusterOptions): Promise<TestCluster> {
  return startCluster(ownModules(), options ?? {});
}
