// The objects that a program gives to checkAll, with Lists unpacked as kubectl unpacks them.
import { isObject, type PathSegment } from "@kubekinds/runtime/internal";
import { indexEntry, isPlainList } from "../check/checker.js";
import type { ObjectSource } from "./member.js";

/** Past this, a List is left whole, for `check` to refuse. */
const MAX_PATH_LENGTH = 16;

export class Entry implements ObjectSource {
  previous: unknown;

  constructor(
    readonly value: unknown,
    /** Its place among the objects given. */
    readonly index: number,
    /** Its place within that object: `[]`, or such as `["items", 3]`. */
    readonly path: readonly PathSegment[],
  ) {}

  read(): unknown {
    return this.value;
  }

  readPrevious(): unknown {
    return this.previous;
  }
}

/** Undefined for what is no List. The items of a list of one kind need not say what they are. */
function itemsOf(value: unknown): unknown[] | undefined {
  if (!isObject(value) || !Array.isArray(value.items)) return undefined;
  const kind = indexEntry(value)?.[1];
  if (!kind) return isPlainList(value) ? value.items : undefined;
  return value.items.map((item) => (isObject(item) ? { apiVersion: value.apiVersion, kind, ...item } : item));
}

export function entriesOf(objects: readonly unknown[]): Entry[] {
  const entries: Entry[] = [];
  const unpack = (value: unknown, index: number, path: PathSegment[], lists: unknown[]): void => {
    const items = path.length < MAX_PATH_LENGTH && !lists.includes(value) ? itemsOf(value) : undefined;
    if (!items) entries.push(new Entry(value, index, path));
    for (const [at, item] of items?.entries() ?? []) unpack(item, index, [...path, "items", at], [...lists, value]);
  };
  for (const [index, object] of objects.entries()) {
    try {
      unpack(object, index, [], []);
    } catch {
      // A getter threw, and `check` will say so.
      entries.push(new Entry(object, index, []));
    }
  }
  return entries;
}
