// What makes two objects the same to the API server, and a map by it.

import type { Kind } from "@kubekinds/runtime";
import { type Fields, isObject, ownValue } from "@kubekinds/runtime/internal";
import { CLUSTER_SCOPED } from "../../generated/kind-index.js";
import { asText } from "../field-patterns.js";
import { DEFAULT_NAMESPACE } from "../options.js";

export interface Identity {
  /** As kubectl spells it: `Deployment.apps`, or `Service` in the core group. */
  readonly groupKind: string;
  /** Empty for a kind that has no namespace. */
  readonly namespace: string;
  /** Empty if the server is to generate it. */
  readonly name: string;
}

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(apiVersion.indexOf("/"), 0));
}

export function groupKindOf(apiVersion: string, kind: string): string {
  return apiVersion.includes("/") ? `${kind}.${groupOf(apiVersion)}` : kind;
}

/** One string for all objects of a kind is quicker to look up than a new one for each. */
const groupKinds = /*#__PURE__*/ new WeakMap<Kind, string>();

/** Undefined without an apiVersion and a kind. A kind that is neither known nor shipped is taken to have a namespace. */
export function identityOf(object: unknown, definition: Kind | undefined, placement?: string): Identity | undefined {
  if (!isObject(object)) return undefined;
  const apiVersion = asText(object.apiVersion);
  const kind = asText(object.kind);
  if (!apiVersion || !kind) return undefined;
  const metadata: Fields = isObject(object.metadata) ? object.metadata : {};
  const groupKind = definition
    ? ensure(groupKinds, definition, () => groupKindOf(apiVersion, kind))
    : groupKindOf(apiVersion, kind);
  const namespaced = definition
    ? (definition as { namespaced?: boolean }).namespaced !== false
    : !ownValue(CLUSTER_SCOPED, groupOf(apiVersion))?.includes(kind);
  return {
    groupKind,
    namespace: namespaced ? (asText(metadata.namespace) ?? placement ?? DEFAULT_NAMESPACE) : "",
    name: asText(metadata.name) ?? "",
  };
}

/** Such as `Deployment shop/web`. */
export function describeMember({ groupKind, namespace, name }: Identity): string {
  const [kind] = groupKind.split(".");
  return name ? `${kind} ${namespace && `${namespace}/`}${name}` : `an unnamed ${kind}`;
}

/** The value at a key, which is made and stored first if there is none. */
export function ensure<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

/** Most such lists keep their one item, and a list that is made with it has no spare room. */
export function addTo<Key, Item>(map: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = map.get(key);
  if (items) items.push(item);
  else map.set(key, [item]);
}

/** Values by kind, namespace and name. */
export class IdentityMap<Value> {
  readonly #kinds: Map<string, Map<string, Map<string, Value>>> = new Map();

  get({ groupKind, namespace, name }: Identity): Value | undefined {
    return this.byName(groupKind, namespace)?.get(name);
  }

  set({ groupKind, namespace, name }: Identity, value: Value): void {
    const namespaces = ensure(this.#kinds, groupKind, () => new Map<string, Map<string, Value>>());
    ensure(namespaces, namespace, () => new Map()).set(name, value);
  }

  delete({ groupKind, namespace, name }: Identity): void {
    const namespaces = this.#kinds.get(groupKind);
    const names = namespaces?.get(namespace);
    if (names?.delete(name) && names.size === 0) namespaces?.delete(namespace);
  }

  /** With no kind or no namespace, those of all. */
  *values(groupKind: string | undefined, namespace: string | undefined): Generator<Value> {
    for (const namespaces of groupKind === undefined ? this.#kinds.values() : [this.#kinds.get(groupKind)])
      for (const names of namespace === undefined ? (namespaces?.values() ?? []) : [namespaces?.get(namespace)])
        yield* names?.values() ?? [];
  }

  byName(groupKind: string, namespace: string): ReadonlyMap<string, Value> | undefined {
    return this.#kinds.get(groupKind)?.get(namespace);
  }
}
