// Conversion between the served versions of a kind.

import { show } from "@kubekinds/runtime/internal";
import { objectsAt, textAt } from "../field-patterns.js";
import { readBack } from "./decode.js";
import type { ApiObject, ApiResource } from "./resources.js";
import type { Server } from "./server.js";
import { internalError } from "./status.js";

/** The apiVersion in which a kind's objects are stored. */
export function storageVersionOf({ apiVersion, group, crd }: ApiResource, _server: Server): string {
  const stored = objectsAt(crd, "spec.versions.*").find(({ value }) => value.storage);
  return stored ? `${group}/${stored.value.name}` : apiVersion;
}

/** Without a webhook, only apiVersion changes. A webhook may change the labels and annotations, but no other metadata. */
function convertCustom(object: ApiObject, apiVersion: string, server: Server): ApiObject {
  const crd = server.kinds.crdOf(object);
  if (textAt(crd, "spec", "conversion", "strategy") !== "Webhook") return { ...object, apiVersion };
  const name = textAt(crd, "metadata", "name") ?? "";
  const conversion = server.given.conversions?.[name];
  if (!conversion)
    throw internalError(`the cluster calls no conversion webhook; give a function in "conversions" for ${show(name)}`);
  const converted = conversion(structuredClone(object), apiVersion) as ApiObject;
  const { labels, annotations } = converted.metadata ?? {};
  const metadata = { ...object.metadata, labels, annotations } as ApiObject["metadata"];
  return { ...converted, apiVersion, kind: object.kind, metadata };
}

/** The object itself if it has that version already. */
export function convert(object: ApiObject, apiVersion: string, server: Server): ApiObject {
  if (object.apiVersion === apiVersion) return object;
  return readBack(server, convertCustom(object, apiVersion, server));
}
