import { isObject, show } from "@kubekinds/runtime/internal";
import { actionOf, type Connection, call } from "./call.js";
import { httpTransport } from "./http-transport.js";
import { listAll } from "./list.js";
import { type ApiObject, instanceOf, type Resource, resourceOf, resourceOfInstance, type Target } from "./resource.js";
import { StatusError } from "./status-error.js";
import { type TestCluster, type Transport, testTransport } from "./transport.js";
import type * as types from "./types.js";
import { watch } from "./watch.js";
import { apply, create, patch, replace } from "./write.js";

/** A program that runs for long must not remember every warning. */
const MAX_REMEMBERED_WARNINGS = 1000;

function printEachOnce(): (message: string) => void {
  const printed = new Set<string>();
  return (message) => {
    if (printed.has(message)) return;
    if (printed.size === MAX_REMEMBERED_WARNINGS) printed.clear();
    printed.add(message);
    console.warn(`Warning: ${message.replace(/\p{Cc}/gu, " ")}`);
  };
}

function transportOf(source: TestCluster | types.KubeConfig): Transport {
  if (isObject(source) && "applyToHTTPSOptions" in source) return httpTransport(source as types.KubeConfig);
  if (isObject(source) && "request" in source) return testTransport(source as TestCluster);
  throw new TypeError(`createClient takes a KubeConfig or an awaited createCluster(), but was given ${show(source)}`);
}

/** A client of a cluster from `createCluster`, or of the real one that client-node's KubeConfig names. */
export function createClient(source: TestCluster | types.KubeConfig, options: types.ClientOptions = {}): types.Client {
  const connection: Connection = { transport: transportOf(source), warn: options.onWarning ?? printEachOnce() };
  const defaultNamespace = (): string => options.namespace ?? (connection.transport.namespace() || "default");
  const byKey = (resource: Resource, key: Partial<types.ObjectKey> | undefined): Target => ({
    resource,
    namespace: key?.namespace ?? defaultNamespace(),
    name: key?.name,
  });
  // In an object, unlike a key, the API takes an empty namespace for none.
  const byObject = (object: ApiObject, resource: Resource = resourceOfInstance(object)): Target =>
    byKey(resource, { name: object?.metadata?.name, namespace: object?.metadata?.namespace || undefined });
  const applyTo =
    (subresource?: string) =>
    async (...given: unknown[]) => {
      const resource = typeof given[0] === "function" ? resourceOf(given.shift()) : undefined;
      const [object, options] = given as [ApiObject, types.ApplyOptions?];
      return apply(connection, { ...byObject(object, resource), subresource }, object ?? {}, options);
    };

  const client = {
    get namespace() {
      return defaultNamespace();
    },
    async get(kind: unknown, options?: types.GetOptions) {
      const target = byKey(resourceOf(kind), options);
      const request = { method: "GET", target, action: actionOf("get", target), signal: options?.signal };
      try {
        return instanceOf(target.resource, (await call(connection, request)).body as ApiObject);
      } catch (error) {
        if (error instanceof StatusError && error.code === 404 && error.details.name) return undefined;
        throw error;
      }
    },
    async list(kind: unknown, options: types.ListOptions = {}) {
      const resource = resourceOf(kind);
      const { items } = await listAll(connection, "list", resource, options);
      return items.map((item) => instanceOf(resource, item));
    },
    watch: (kind: unknown, options: types.WatchOptions = {}) => watch(connection, resourceOf(kind), options),
    create: async (object: ApiObject, options = {}) => create(connection, byObject(object), object, options),
    replace: async (object: ApiObject, options = {}) => replace(connection, byObject(object), object, options),
    patch: async (kind: unknown, key: types.ObjectKey, body: unknown, options = {}) =>
      patch(connection, byKey(resourceOf(kind), key), body, options),
    apply: applyTo(),
    applyStatus: applyTo("status"),
    async delete(kind: unknown, options?: types.DeleteOptions) {
      const target = byKey(resourceOf(kind), options);
      const { dryRun, propagationPolicy, gracePeriodSeconds, preconditions, signal } = options ?? {};
      const body = { dryRun: dryRun ? ["All"] : undefined, propagationPolicy, gracePeriodSeconds, preconditions };
      await call(connection, { method: "DELETE", target, action: actionOf("delete", target), body, signal });
    },
  };
  return client as object as types.Client;
}
