// Stores an object that was read from another cluster. That has admitted it, and given it what a server gives.

import { type Fields, toPlain } from "@kubekinds/runtime/internal";
import { alreadyExists, prepare, refuseIfNamespaceIsMissing, validateNew } from "./create.js";
import { decode, normalized, placeObject } from "./decode.js";
import { findStored, persistNormalized } from "./persist.js";
import type { Result, Write } from "./server.js";

export async function restore(write: Write, body: Fields): Promise<Result> {
  const { manifest, object } = decode(write, body);
  placeObject(write, object);
  await validateNew(write, object, manifest, manifest);

  const { name = "", generation, creationTimestamp } = object.metadata;
  const status = manifest.status ? toPlain(object.status) : undefined;
  prepare(write, object, manifest);
  if (status) object.status = status;
  Object.assign(object.metadata, generation && { generation }, creationTimestamp && { creationTimestamp });
  write.resource.rules.afterRestore?.(object as never, manifest);
  const restored = normalized(write.server, object);

  if (findStored({ ...write, name })) throw alreadyExists(write, name);
  refuseIfNamespaceIsMissing(write);
  return { status: 201, body: persistNormalized(write, undefined, restored, false) };
}
