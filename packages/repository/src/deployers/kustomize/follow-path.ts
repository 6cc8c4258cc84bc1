import { isObject, ownValue } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";

/** The fields by which patches find an item of a list, most telling first. */
const MERGE_KEYS = ["mountPath", "containerPort", "name", "port", "ip", "devicePath", "topologyKey"];

/** A patch may add, remove or reorder items, so an index of the output says little about the source. */
function indexOf(item: unknown, index: number, items: readonly unknown[]): number {
  const key = isObject(item) ? MERGE_KEYS.find((name) => ownValue(item, name) !== undefined) : undefined;
  if (!key) return isObject(item) || items[index] === item ? index : items.indexOf(item);
  const isSame = (other: unknown): boolean => isObject(other) && other[key] === (item as typeof other)[key];
  return isSame(items[index]) ? index : items.findIndex(isSame);
}

export interface Match {
  /** As much of the path as the source has, in the source's own indexes. */
  path: Path;
  /** The source has the whole path and, if a scalar stands there, the same one. */
  isExact: boolean;
}

/** Follows a path of a rendered object through one of the objects or patches that it was made from. */
export function followPath(rendered: unknown, path: Readonly<Path>, source: unknown): Match {
  const followed: Path = [];
  let [output, input] = [rendered, source];
  for (const segment of path) {
    output = (output as Record<string, unknown> | undefined)?.[segment];
    const key = Array.isArray(input) && typeof segment === "number" ? indexOf(output, segment, input) : segment;
    if (typeof input !== "object" || input === null || !Object.hasOwn(input, key))
      return { path: followed, isExact: false };
    input = (input as Record<string, unknown>)[key];
    followed.push(key);
  }
  return { path: followed, isExact: output === input || (typeof output === "object" && typeof input === "object") };
}
