// Conversion between the served versions of a kind.

import { type Fields, show } from "@kubekinds/runtime/internal";
import { convertBuiltIn } from "../conversion/built-in.js";
import { objectsAt, textAt } from "../field-patterns.js";
import { groupOf } from "../store/identity.js";
import { normalized } from "./decode.js";
import type { ApiObject, ApiResource } from "./resources.js";
import type { Server } from "./server.js";
import { internalError } from "./status.js";

const storageVersions: WeakMap<ApiResource, string> = new WeakMap();

/** Greater for a stable version than for a beta, and then for an alpha, and within those for the newer. */
function rankOf({ version }: ApiResource): number {
  const [, major, stage, minor = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
  return (stage ? Number(stage === "beta") : 2) * 1e6 + Number(major) * 1e3 + Number(minor);
}

/** The apiVersion in which a kind's objects are stored. For a built-in kind, no other version has more to say. */
export function storageVersionOf(resource: ApiResource, server: Server): string {
  const { apiVersion, group, groupKind, crd } = resource;
  const stored = objectsAt(crd, "spec.versions.*").find(({ value }) => value.storage);
  if (stored) return `${group}/${stored.value.name}`;
  if (!storageVersions.has(resource)) {
    // Events are stored in the core group, from whichever they came.
    const home = groupKind === "Event" ? "" : group;
    const versions = server.kinds.apiVersions().filter((other) => groupOf(other) === home);
    const served = versions.flatMap((other) => server.resources.of({ apiVersion: other, kind: resource.kind }) ?? []);
    storageVersions.set(resource, served.sort((a, b) => rankOf(b) - rankOf(a))[0]?.apiVersion ?? apiVersion);
  }
  return storageVersions.get(resource) as string;
}

/** Without a webhook, only apiVersion changes. A webhook may change the labels and annotations, but no other metadata. */
export function convertCustom(
  object: ApiObject,
  crd: Fields | undefined,
  apiVersion: string,
  server: Server,
): ApiObject {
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
  const crd = server.kinds.crdOf(object);
  const { release } = server.context;
  return normalized(
    server,
    crd ? convertCustom(object, crd, apiVersion, server) : convertBuiltIn(object, apiVersion, release),
  );
}
