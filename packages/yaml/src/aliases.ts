// The parser makes an alias share its anchor's value. Users change what they load, so each alias gets a copy, once it
// is known that the copies are within the limits.

import { isObject, setOwn } from "@kubekinds/runtime/internal";
import { CHARACTERS_PER_VALUE, MAX_DEPTH } from "./limits.js";

export interface Extent {
  values: number;
  /** Infinite for a value that holds itself. */
  depth: number;
}

function weight(value: unknown): number {
  return typeof value === "string" ? Math.floor(value.length / CHARACTERS_PER_VALUE) : 0;
}

/** What a value would come to if its aliases were copied. Visits each shared part once. */
export function measure(value: unknown, known: Map<object, Extent> = new Map(), level: number = 0): Extent {
  if (typeof value !== "object" || value === null) return { values: 1 + weight(value), depth: 0 };
  const measured = known.get(value);
  if (measured) return measured;
  if (level > MAX_DEPTH) return { values: 1, depth: 1 };
  known.set(value, { values: 1, depth: Infinity });
  const extent = { values: 1, depth: 1 };
  for (const [key, child] of Object.entries(value)) {
    const { values, depth } = measure(child, known, level + 1);
    extent.values += values + weight(key);
    extent.depth = Math.max(extent.depth, depth + 1);
  }
  known.set(value, extent);
  return extent;
}

export function unshare(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unshare);
  if (!isObject(value)) return value;
  const copy = {};
  for (const key of Object.keys(value)) setOwn(copy, key, unshare(value[key]));
  return copy;
}
