import { isObject } from "@kubekinds/runtime/internal";
import type { Path } from "./problem.js";

export interface Listed {
  value: unknown;
  /** Where it stands in its document: `[]`, or such as `["items", 3]`. */
  path: Path;
}

/** The objects of a document: itself, or the items of a `List` or of a typed list such as `PodList`. */
export function unpackLists(value: unknown, path: Path = []): Listed[] {
  if (!isObject(value) || typeof value.kind !== "string" || !value.kind.endsWith("List")) return [{ value, path }];
  // Left whole, a List with a wrong apiVersion gets the error that kubectl would give.
  if (value.kind === "List" ? value.apiVersion !== "v1" : !value.apiVersion) return [{ value, path }];
  if (value.items === null) return [];
  if (!Array.isArray(value.items)) return [{ value, path }];
  // The API server leaves apiVersion and kind out of the items of a typed list.
  const implied = { apiVersion: value.apiVersion, kind: value.kind.slice(0, -"List".length) };
  return value.items.flatMap((item, index) => {
    const bare = implied.kind !== "" && isObject(item) && item.apiVersion === undefined && item.kind === undefined;
    return unpackLists(bare ? { ...implied, ...item } : item, [...path, "items", index]);
  });
}
