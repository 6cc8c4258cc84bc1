// Creates the objects that a test starts with.

import { ValidationError } from "@kubekinds/runtime";
import { type Fields, isObject, show, toPlain, unpackLists } from "@kubekinds/runtime/internal";
import { textAt } from "../field-patterns.js";
import { CRD, typeOf } from "../kinds/registry.js";
import { DEFAULT_NAMESPACE } from "../options.js";
import { validate } from "../validate.js";
import { settle } from "./controllers/settle.js";
import { create } from "./create.js";
import { findStored } from "./persist.js";
import type { ApiResource } from "./resources.js";
import type { Cause, Server, Write } from "./server.js";
import { StatusError } from "./status.js";
import { update } from "./update.js";

/** Other objects cannot be created before these. */
const isFirst = (object: unknown): boolean => [CRD, "Namespace"].includes(typeOf(object)?.kind ?? "");

function resourceFor({ resources, kinds, options }: Server, object: unknown): ApiResource {
  const type = typeOf(object);
  const resource = type && resources.of(type);
  if (resource) return resource;
  const issues = validate(object, kinds, options).filter(({ field }) => ["", "apiVersion", "kind"].includes(field));
  if (issues.length > 0) throw new ValidationError(issues, type?.kind ?? "The object");
  throw new TypeError(`the cluster cannot start with a ${type?.kind}, since it stores no such kind`);
}

async function createObject(cause: Cause, object: Fields, systemUids: ReadonlySet<string>): Promise<void> {
  await cause.server.resources.load(typeOf(object)?.apiVersion ?? "");
  const resource = resourceFor(cause.server, object);
  const name = textAt(object, "metadata", "name") ?? "";
  const write: Write = {
    ...cause,
    resource,
    namespace: resource.namespaced ? (textAt(object, "metadata", "namespace") ?? DEFAULT_NAMESPACE) : "",
    name,
    subresource: "",
    warnings: [],
    dryRun: false,
    manager: "kubekinds",
    fieldValidation: "Strict",
    options: {},
    // Owner references among the objects need their uids.
    uid: textAt(object, "metadata", "uid"),
  };
  const { status, metadata } = object;
  // What was read from a cluster has a version that means nothing here.
  if (isObject(metadata)) delete metadata.resourceVersion;
  const merge = { ...write, patchType: "merge" } as const;
  try {
    const { labels, annotations } = isObject(metadata) ? metadata : ({} as Fields);
    // What was read from a cluster also has the objects that every cluster makes for itself.
    const stored = findStored(write);
    const { body } =
      stored && (resource.groupKind === "Namespace" || systemUids.has(stored.uid))
        ? await update(merge, toPlain({ metadata: { labels, annotations } }))
        : await create(write, object);
    if (status && resource.subresources.includes("status") && !isFirst(object))
      await update({ ...merge, name: textAt(body, "metadata", "name") ?? "", subresource: "status" }, { status });
  } catch (error) {
    if (!(error instanceof StatusError)) throw error;
    throw new Error(`the cluster cannot start with ${resource.kind} ${show(name)}: ${error.message}`, {
      cause: error.toStatus(),
    });
  }
}

/** The controllers wait for them all, so that an object may come before its owner. Throws if one is refused. */
export async function createInitialObjects(cause: Cause, given: Iterable<unknown>): Promise<void> {
  const objects = [...given].flatMap((value) => unpackLists(value).map((item) => toPlain(item.value) as Fields));
  const systemUids = new Set(Array.from(cause.server.storage.all(undefined, undefined), ({ uid }) => uid));
  for (const group of [objects.filter(isFirst), objects.filter((object) => !isFirst(object))]) {
    for (const object of group) await createObject(cause, object, systemUids);
    await settle(cause);
  }
}
