// What the client reads from a kind's class: where its objects are, and how to make an instance of one.
import { classOf, type Fields, LimitError, show, toTyped } from "@kubekinds/runtime/internal";
import type { KindWithFacts } from "@kubekinds/runtime/internal/updates";

export interface Resource extends KindWithFacts {
  readonly plural: string;
  readonly prototype: object;
}

/** A collection or, with a name, an object. */
export interface Target {
  resource: Resource;
  /** Undefined for every namespace. */
  namespace?: string | undefined;
  name?: string | undefined;
  subresource?: string | undefined;
}

export interface ApiObject extends Fields {
  metadata?: { name?: string; generateName?: string; namespace?: string; uid?: string; resourceVersion?: string };
}

export function resourceOf(kind: unknown): Resource {
  if (typeof kind !== "function" || !("~check" in kind))
    throw new TypeError(`the first argument is ${show(kind)}, but must be the class of a kind, such as Deployment`);
  const resource = kind as object as Resource;
  if (resource.plural) return resource;
  const advice = resource.kind.endsWith("List") ? "; use the class of its items" : "";
  throw new TypeError(`a cluster has no collection of the kind ${resource.kind}${advice}`);
}

export function resourceOfInstance(object: unknown): Resource {
  const kind = classOf(object);
  if (kind && "~check" in kind) return resourceOf(kind);
  throw new TypeError(
    "the object must be an instance of a kind's class; give a plain one to the constructor or to parse",
  );
}

/** Servers and proxies resolve dots and escaped slashes, and an empty name would leave the path of the collection. */
export function segment(role: string, text: unknown): string {
  if (typeof text === "string" && !/^\.{0,2}$|[/%]|\p{Cs}/u.test(text)) return encodeURIComponent(text);
  throw new TypeError(
    `the ${role} is ${show(text)}, but must be text that is not empty, "." or "..", with no "/" or "%"`,
  );
}

export function rootOf(apiVersion: string): string {
  return `/${apiVersion.includes("/") ? "apis" : "api"}/${apiVersion}`;
}

export function pathOf(target: Target): string {
  const { resource, namespace, name, subresource } = target;
  const parts = [rootOf(resource.apiVersion)];
  if (resource.namespaced && namespace !== undefined) parts.push("namespaces", segment("namespace", namespace));
  parts.push(resource.plural);
  if ("name" in target) parts.push(segment("name", name));
  if (subresource !== undefined) parts.push(segment("subresource", subresource));
  return parts.join("/");
}

/** As in `the status of Deployment "web" in "shop"`. */
export function describe({ resource, namespace, name, subresource }: Target): string {
  const subject = name ? `${resource.kind} ${JSON.stringify(name)}` : resource.plural;
  const place = resource.namespaced && namespace ? ` in ${JSON.stringify(namespace)}` : "";
  return `${subresource ? `the ${subresource} of ` : ""}${subject}${place}`;
}

/** As `parse` gives it, without Go's nulls. It is not validated, since what a cluster holds may be newer or older than our rules. */
export function instanceOf(resource: Resource, object: Fields): unknown {
  // The items of a list come without these two.
  let data: unknown = { apiVersion: resource.apiVersion, kind: resource.kind, ...object };
  try {
    data = toTyped(data, resource["~check"], !!resource["~facts"].custom);
  } catch (error) {
    // One object that is nested too deeply for us must not end a list or a watch.
    if (!(error instanceof LimitError)) throw error;
  }
  // The constructor of a subclass may take other arguments.
  return Object.setPrototypeOf(data, resource.prototype);
}
