// From a method and a path to the handler of a verb.

import { ownValue, show } from "@kubekinds/runtime/internal";
import { KIND_INDEX } from "../../generated/kind-index.js";
import { create } from "./create.js";
import type { RequestOptions } from "./create-cluster.js";
import { deleteCollection, deleteObject } from "./delete.js";
import { listPage, refuseFutureRevision } from "./list.js";
import { deleteOptionsOf, flagOf, resourceVersionOf, writeOptionsOf } from "./options.js";
import { getStored, readAs } from "./persist.js";
import type { ApiResource } from "./resources.js";
import { getScale, updateScale } from "./scale.js";
import type { ApiRequest, Cause, PatchType, Result } from "./server.js";
import { badRequest, detailsOf, notAllowed, notServed, StatusError } from "./status.js";
import { update } from "./update.js";
import { watch } from "./watch.js";

const PATCH_TYPES: Record<string, PatchType> = {
  "application/json-patch+json": "json",
  "application/merge-patch+json": "merge",
  "application/strategic-merge-patch+json": "strategic",
  "application/apply-patch+yaml": "apply",
};

function segmentsOf(path: string): string[] {
  try {
    return decodeURIComponent(path)
      .replace(/^\/|\/$/g, "")
      .split("/");
  } catch {
    throw badRequest(`the path ${show(path)} has a malformed escape`);
  }
}

/** Imports the kinds that a request for this path has to do with. */
export async function loadFor({ server }: Cause, path: string): Promise<void> {
  const segments = segmentsOf(path);
  if (segments[0] === "apis") await server.resources.load(segments.slice(1, 3).join("/"));
  if (segments.at(-1) === "scale") await server.resources.load("autoscaling/v1");
}

/** For a path in a shipped group that the cluster has not imported. */
function adviceOn(apiVersion: string, { server }: Cause): string {
  const names = Object.values(ownValue(KIND_INDEX, apiVersion) ?? {});
  if (names.length === 0 || names.some((name) => server.kinds.modules.groups[name])) return "";
  return `; give its class in kinds, from "@kubekinds/${names[0]}/updates"`;
}

/** Reads `/api/v1/namespaces/NAMESPACE/PLURAL/NAME/SUBRESOURCE`, or `/apis/GROUP/VERSION/…`. */
export function locate(cause: Cause, path: string, warnings: string[]): ApiRequest {
  const [root, ...segments] = segmentsOf(path);
  const apiVersion = segments.splice(0, root === "apis" ? 2 : 1).join("/");
  const isOfNamespace = apiVersion === "v1" && (segments[2] === "status" || segments[2] === "finalize");
  const [, namespace = ""] = segments[0] === "namespaces" && segments[2] && !isOfNamespace ? segments.splice(0, 2) : [];
  const [plural, name = "", subresource = "", ...rest] = segments;
  const isPath = root === (apiVersion.includes("/") ? "apis" : "api") && plural;
  const resource = isPath && cause.server.resources.in(apiVersion).find((each) => each.plural === plural);
  if (!resource) throw notServed(`this cluster serves nothing at ${show(path)}${adviceOn(apiVersion, cause)}`);
  if (resource.namespaced ? name && !namespace : namespace)
    throw notServed(
      `a ${resource.kind} has ${resource.namespaced ? "a" : "no"} namespace, so nothing is at ${show(path)}`,
    );
  if (rest.length > 0 || (subresource && !resource.subresources.includes(subresource))) {
    const message = `this cluster does not serve ${plural}/${[subresource, ...rest].join("/")}`;
    throw new StatusError(404, "NotFound", message, resource.strategy.custom ? detailsOf(resource, name) : {});
  }
  const unfit = [namespace, name].find((segment) => /^\.\.?$|%/.test(segment));
  if (unfit) throw badRequest(`${show(unfit)} cannot be a name in a path`);
  return { ...cause, resource, namespace, name, subresource, warnings };
}

function warnOfDeprecation({ server, resource, warnings }: ApiRequest): void {
  const { definition, apiVersion, kind } = resource;
  if (definition["~facts"].deprecatedSince === undefined) return;
  const issues = definition.check({ apiVersion, kind }, { ...server.options, partial: true });
  warnings.push(...issues.filter(({ code }) => code === "deprecated").map(({ message }) => message));
}

/** A custom resource has no merge keys that the server knows. */
export function patchTypesOf({ strategy }: ApiResource): string[] {
  return Object.keys(PATCH_TYPES).filter((type) => !(strategy.custom && type.includes("strategic")));
}

function patchTypeOf({ resource }: ApiRequest, contentType = ""): PatchType {
  const accepted = patchTypesOf(resource);
  const type = contentType.replace(/\s*;.*/s, "");
  if (accepted.includes(type)) return ownValue(PATCH_TYPES, type) as PatchType;
  const message = `the content type is ${show(type)}, but a patch of a ${resource.kind} must be one of ${accepted.join(", ")}`;
  throw new StatusError(415, "UnsupportedMediaType", message, resource.strategy.custom ? undefined : {});
}

/** A body comes as a value, so its type only has to be one that the server can read. */
function checkBodyType(contentType: string | undefined): void {
  if (!contentType || /^application\/(?:json|yaml|vnd\.kubernetes\.protobuf)\s*(?:;|$)/.test(contentType)) return;
  const message = `the content type is ${show(contentType)}, but an object must be sent as JSON, YAML or protobuf`;
  throw new StatusError(415, "UnsupportedMediaType", message);
}

function read(request: ApiRequest, query: URLSearchParams, signal: AbortSignal | undefined): Result {
  const { server, resource, name, subresource } = request;
  if (!name && flagOf(query, "watch")) return { status: 200, body: {}, events: watch(request, query, signal) };
  if (!name) return { status: 200, body: listPage(request, query).body };
  refuseFutureRevision(server, resourceVersionOf(query) ?? 0);
  return subresource === "scale"
    ? getScale(request)
    : { status: 200, body: readAs(server, resource, getStored(request)) };
}

export function handle(
  request: ApiRequest,
  method: string,
  query: URLSearchParams,
  options: RequestOptions,
): Result | Promise<Result> {
  const { body, contentType, userAgent, duplicateFields, signal } = options;
  const { resource, namespace, name, subresource } = request;
  // The handler of custom resources goes by the method, and minds the name only where it needs one.
  if (resource.crd && !subresource && method === "POST" && name)
    return handle({ ...request, name: "" }, method, query, options);
  if (resource.crd && !name && (method === "PUT" || method === "PATCH")) throw badRequest("the path has no name");
  const isCollection = !name && (!!namespace || !resource.namespaced);
  warnOfDeprecation(request);
  if (method === "GET" && subresource !== "finalize") return read(request, query, signal);
  if (method === "POST" ? isCollection : method === "PUT" && name) checkBodyType(contentType);
  if (method === "POST" && isCollection)
    return create({ ...request, ...writeOptionsOf("Create", query, undefined, userAgent), duplicateFields }, body);
  if (name && (method === "PUT" || (method === "PATCH" && subresource !== "finalize"))) {
    const patchType = method === "PATCH" ? patchTypeOf(request, contentType) : undefined;
    const asked = writeOptionsOf(patchType ? "Patch" : "Update", query, patchType, userAgent);
    return (subresource === "scale" ? updateScale : update)({ ...request, ...asked, duplicateFields }, body);
  }
  if (method === "DELETE" && name && !subresource) return deleteObject(request, deleteOptionsOf(query, body));
  if (method === "DELETE" && isCollection && resource.verbs.includes("deletecollection"))
    return deleteCollection(request, query, deleteOptionsOf(query, body));
  const target = name
    ? [resource.plural, subresource].filter(Boolean).join("/")
    : `this collection of ${resource.plural}`;
  throw notAllowed(`${show(method)} is not a method for ${target}`);
}
