// Conversion between the served versions of a kind.

import { describeType, type Fields, isObject, ownValue, show, toPlain, valueAt } from "@kubekinds/runtime/internal";
import { convertBuiltIn } from "../conversion/built-in.js";
import { objectsAt, textAt } from "../field-patterns.js";
import { groupOf } from "../store/identity.js";
import { normalized } from "./decode.js";
import type { ApiObject, ApiResource } from "./resources.js";
import type { Server } from "./server.js";
import { internalError, type StatusError } from "./status.js";

const storageVersions: WeakMap<ApiResource, string> = new WeakMap();

/** Stable versions come first, then beta and alpha, each with the highest first, and then any other names. */
export function byVersionPriority(a: string, b: string): number {
  const rank = (version: string): number[] => {
    const [isUsual, major = 0, stage = "", minor = 0] = /^v(\d+)(?:(alpha|beta)(\d+))?$/.exec(version) ?? [];
    return [isUsual ? ["", "beta", "alpha"].indexOf(stage) : 3, -major, -minor];
  };
  return (
    rank(a)
      .map((part, index) => part - (rank(b)[index] ?? 0))
      .find(Boolean) ?? (a < b ? -1 : Number(a > b))
  );
}

/** The apiVersion in which a kind's objects are stored. For a built-in kind, no other version has more to say. */
export function storageVersionOf(resource: ApiResource, server: Server): string {
  const { apiVersion, group, groupKind, crd } = resource;
  const stored = objectsAt(crd, "spec.versions.*").find(({ value }) => value.storage);
  if (stored) return `${group}/${stored.value.name}`;
  const given = `${group}/${resource.definition["~facts"].storageVersion}`;
  if (resource.strategy.custom && server.resources.of({ apiVersion: given, kind: resource.kind })) return given;
  if (!storageVersions.has(resource)) {
    // Events are stored in the core group, from whichever they came.
    const home = groupKind === "Event" ? "" : group;
    const versions = server.kinds.apiVersions().filter((other) => groupOf(other) === home);
    const served = versions.flatMap((other) => server.resources.of({ apiVersion: other, kind: resource.kind }) ?? []);
    storageVersions.set(
      resource,
      served.sort((a, b) => byVersionPriority(a.version, b.version))[0]?.apiVersion ?? apiVersion,
    );
  }
  return storageVersions.get(resource) as string;
}

function calledBy(name: string, object: ApiObject, apiVersion: string, { given }: Server): Fields {
  const conversion = ownValue(given.conversions, name);
  if (!conversion)
    throw internalError(`the cluster calls no conversion webhook; give a function in "conversions" for ${show(name)}`);
  const failure = (reason: string): StatusError =>
    internalError(`the conversion of ${show(name)} has failed: ${reason}`);
  let converted: unknown;
  try {
    converted = conversion(toPlain(object) as Fields, apiVersion);
  } catch (error) {
    throw failure(error instanceof Error ? error.message : show(error));
  }
  if (converted instanceof Promise) {
    converted.catch(() => {});
    throw failure("it gave a promise, but must give the object at once");
  }
  if (!isObject(converted)) throw failure(`it gave ${describeType(converted)}, but must give an object`);
  return converted;
}

/** Without a webhook, only apiVersion changes. A webhook may change the labels and annotations, but no other metadata. */
export function convertCustom(object: ApiObject, resource: ApiResource, apiVersion: string, server: Server): ApiObject {
  const { crd, definition, plural, group } = resource;
  const hasWebhook = crd
    ? textAt(crd, "spec", "conversion", "strategy") === "Webhook"
    : definition["~facts"].convertsByWebhook;
  if (!hasWebhook) return { ...object, apiVersion };
  const converted = calledBy(`${plural}.${group}`, object, apiVersion, server);
  const [labels, annotations] = ["labels", "annotations"].map((field) => valueAt(converted, ["metadata", field]));
  const metadata = { ...object.metadata, labels, annotations } as ApiObject["metadata"];
  return { ...converted, apiVersion, kind: object.kind, metadata };
}

/** The object itself if it has the resource's version already. The resource need not be served any more. */
export function convertTo(object: ApiObject, resource: ApiResource, server: Server): ApiObject {
  const { apiVersion, strategy } = resource;
  if (object.apiVersion === apiVersion) return object;
  const converted = strategy.custom
    ? convertCustom(object, resource, apiVersion, server)
    : convertBuiltIn(object, apiVersion, server.context.release);
  return normalized(server, converted, resource);
}

export function convert(object: ApiObject, apiVersion: string, server: Server): ApiObject {
  if (object.apiVersion === apiVersion) return object;
  const resource = server.resources.defining({ apiVersion, kind: object.kind });
  if (!resource) throw internalError(`${object.kind} has no version ${show(apiVersion)}`);
  return convertTo(object, resource, server);
}
