import type { PathSegment } from "./issue.js";
import { tooDeep } from "./limits.js";
import { isObject } from "./plain.js";

export const MAX_LIST_NESTING = 8;

const LIST_FIELDS = ["apiVersion", "kind", "metadata", "items"];

export interface Listed {
  value: unknown;
  /** Where it stands in its document: `[]`, or such as `["items", 3]`. */
  path: PathSegment[];
  /** It is a typed list without its items, given so that a fault in its own fields is found. */
  isEnvelope?: true;
}

/**
 * The objects that kubectl sends for a document: itself, or the items of a `List` or of a typed list such as `PodList`.
 * A list that is malformed or nested too deeply is left whole, for its check to refuse. It throws at one that holds itself.
 */
export function unpackLists(value: unknown, path: PathSegment[] = [], outer: readonly unknown[] = []): Listed[] {
  const whole = [{ value, path }];
  if (!isObject(value) || typeof value.kind !== "string" || !value.kind.endsWith("List")) return whole;
  if (value.kind === "List" ? value.apiVersion !== "v1" : !value.apiVersion || typeof value.apiVersion !== "string")
    return whole;
  const isSound =
    value.kind === "List" ||
    (isObject(value.metadata ?? {}) && Object.keys(value).every((key) => LIST_FIELDS.includes(key)));
  if (value.items === null) return isSound ? [] : whole;
  if (!Array.isArray(value.items) || outer.length >= MAX_LIST_NESTING) return whole;
  if (outer.includes(value)) throw tooDeep();
  // The API server leaves apiVersion and kind out of the items of a typed list.
  const implied = { apiVersion: value.apiVersion, kind: value.kind.slice(0, -"List".length) };
  const around = [...outer, value];
  const items = Array.from(value.items).flatMap((item, index) => {
    const bare = implied.kind !== "" && isObject(item) && item.apiVersion === undefined && item.kind === undefined;
    return unpackLists(bare ? { ...item, ...implied } : item, [...path, "items", index], around);
  });
  return isSound ? items : [{ value: { ...value, items: [] }, path, isEnvelope: true }, ...items];
}
