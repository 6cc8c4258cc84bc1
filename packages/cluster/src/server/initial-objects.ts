// Creates the objects that a test starts with.

import { ValidationError } from "@kubekinds/runtime";
import { type Fields, show, unpackLists } from "@kubekinds/runtime/internal";
import { textAt } from "../field-patterns.js";
import { CRD, typeOf } from "../kinds/registry.js";
import { DEFAULT_NAMESPACE } from "../options.js";
import { validate } from "../validate.js";
import type { TestCluster } from "./create-cluster.js";

/** Other objects cannot be created before these. */
const isFirst = (object: unknown): boolean => [CRD, "Namespace"].includes(typeOf(object)?.kind ?? "");

async function createObject(cluster: TestCluster, object: unknown): Promise<void> {
  const { resources, kinds, options, storage } = cluster["~server"];
  const type = typeOf(object);
  const resource = type && resources.of(type);
  if (!resource) {
    const issues = validate(object, kinds, options).filter(
      ({ path }) => path.length === 0 || path[0] === "apiVersion" || path[0] === "kind",
    );
    if (issues.length > 0) throw new ValidationError(issues, type?.kind ?? "The object");
    throw new TypeError(`a cluster does not store a ${type?.kind}`);
  }
  const { apiVersion, group, plural, namespaced, groupKind } = resource;
  const namespace = namespaced ? (textAt(object, "metadata", "namespace") ?? DEFAULT_NAMESPACE) : "";
  const collection = `/${group ? "apis" : "api"}/${apiVersion}${namespace && `/namespaces/${encodeURIComponent(namespace)}`}/${plural}`;
  const send = async (method: string, path: string, body: unknown): Promise<Fields> => {
    const contentType = "application/merge-patch+json";
    const reply = await cluster.request(method, `${path}?fieldValidation=Strict`, { body, contentType });
    if (reply.status < 300) return reply.body;
    throw new Error(`the cluster cannot start with ${resource.kind} ${show(name)}: ${reply.body.message}`, {
      cause: reply.body,
    });
  };
  const name = textAt(object, "metadata", "name") ?? "";
  const { status, metadata, ...rest } = object as Fields;
  // What was read from another cluster still has that one's marks.
  const body = {
    ...rest,
    status,
    metadata: { ...(metadata as Fields), resourceVersion: undefined, uid: undefined, managedFields: undefined },
  };
  const exists = groupKind === "Namespace" && storage.find({ groupKind, namespace, name });
  const created = await (exists
    ? send("PATCH", `${collection}/${name}`, { metadata: body.metadata })
    : send("POST", collection, body));
  if (status && resource.subresources.includes("status") && !isFirst(object))
    await send("PATCH", `${collection}/${encodeURIComponent(textAt(created, "metadata", "name") ?? "")}/status`, {
      status,
    });
}

/** @throws {Error} if the cluster refuses one. */
export async function createInitialObjects(cluster: TestCluster, given: Iterable<unknown>): Promise<void> {
  const objects = [...given].flatMap((value) => unpackLists(value).map((item) => item.value));
  for (const object of [...objects.filter(isFirst), ...objects.filter((object) => !isFirst(object))])
    await createObject(cluster, object);
}
