import type { Identity } from "./member.js";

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

  byName(groupKind: string, namespace: string): ReadonlyMap<string, Value> | undefined {
    return this.#kinds.get(groupKind)?.get(namespace);
  }
}
