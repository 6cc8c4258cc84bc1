// A name is repeated with each issue of its object, and a key with each issue below it, so a long one is cut.

import type { ObjectReference } from "@kubekinds/repository/internal";
import type { Path } from "@kubekinds/yaml/internal";

/** The longest that Kubernetes allows a name or a label's key: a prefix of 253 characters, a slash and 63 more. */
const MAX_NAME_LENGTH = 317;
export const MAX_MESSAGE_LENGTH = 2000;

export function shorten(text: string, limit: number = MAX_NAME_LENGTH): string {
  return text.length > limit ? `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

export function shortenPath(path: Readonly<Path>): Path {
  return path.map((segment) => (typeof segment === "string" ? shorten(segment) : segment));
}

export function shortenReference({ apiVersion, kind, name, namespace }: ObjectReference): ObjectReference {
  return {
    apiVersion: apiVersion && shorten(apiVersion),
    kind: kind && shorten(kind),
    name: name && shorten(name),
    namespace: namespace && shorten(namespace),
  };
}
