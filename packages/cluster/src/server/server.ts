// What the handlers of a cluster for tests share: its state, and a request once its path has been read.

import type { CheckOptions } from "@kubekinds/runtime";
import type { Fields } from "@kubekinds/runtime/internal";
import type { Context } from "@kubekinds/runtime/internal/updates";
import type { KindRegistry } from "../kinds/registry.js";
import type { CreateClusterOptions } from "./create-cluster.js";
import type { Change } from "./history.js";
import type { ApiResource, Resources } from "./resources.js";
import type { ServiceAllocator } from "./service-allocator.js";
import type { Storage } from "./storage.js";

/** A controller's work on one object. It throws a `StatusError` if a write of its is refused. */
export type Task = (cause: Cause) => Promise<void>;

export interface Server {
  /** As they were given to `createCluster`. */
  readonly given: CreateClusterOptions;
  /** The release and its feature gates, as the checks take them. */
  readonly options: CheckOptions;
  readonly context: Context;
  readonly kinds: KindRegistry;
  readonly resources: Resources;
  readonly storage: Storage;
  readonly allocator: ServiceAllocator;
  /** The work that admission has refused, by object. Later writes try it again. */
  readonly refusedTasks: Map<string, Task>;
  /** The time, in the whole seconds that the server writes. */
  now(): string;
  uid(): string;
  /** A whole number below `limit`. Every cluster draws the same ones, so that a test can be repeated. */
  random(limit: number): number;
}

/** The call that a request belongs to. The controllers react to its changes before it returns. */
export interface Cause {
  readonly server: Server;
  readonly changes: Change[];
}

export interface ApiRequest extends Cause {
  readonly resource: ApiResource;
  /** Each is empty where the path has none. */
  readonly namespace: string;
  readonly name: string;
  readonly subresource: string;
  readonly warnings: string[];
}

export type PatchType = "json" | "merge" | "strategic" | "apply";

/** A create, a replace or a patch. */
export interface Write extends ApiRequest {
  readonly dryRun: boolean;
  readonly manager: string;
  readonly fieldValidation: "Strict" | "Warn" | "Ignore";
  readonly patchType?: PatchType | undefined;
  readonly force?: boolean | undefined;
  /** Of an object that a cluster starts with. It keeps the uid, and with a version too it `isRestored`. */
  readonly origin?: { uid: string | undefined; resourceVersion: string | undefined } | undefined;
  readonly duplicateFields?: readonly string[] | undefined;
  /** The CreateOptions, UpdateOptions or PatchOptions as they were sent, without apiVersion and kind. */
  readonly options: Fields;
}

export interface WatchEvent<Body = Fields> {
  type: "ADDED" | "MODIFIED" | "DELETED" | "BOOKMARK" | "ERROR";
  /** For an ERROR it is a Status, and for a BOOKMARK it has only a resourceVersion. */
  object: Body;
}

export interface Result {
  status: number;
  body: Fields;
  events?: AsyncIterableIterator<WatchEvent>;
}

/** Whoever sends a request is this administrator. */
export const USER: { username: string; uid: string; groups: string[] } = {
  username: "kubekinds",
  uid: "kubekinds",
  groups: ["system:masters", "system:authenticated"],
};

/** Whether the object was read from another cluster, which has admitted it and given it what a server gives. */
export function isRestored({ origin }: Write): boolean {
  return !!origin?.uid && !!origin.resourceVersion;
}
