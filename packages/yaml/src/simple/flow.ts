// Lists and mappings in brackets, as JSON and short values have them.
import { MAX_DEPTH } from "../limits.js";
import { COLON, type Cursor, giveUp } from "./cursor.js";
import { addEntry } from "./keys.js";
import { plainValue, takeQuoted } from "./scalars.js";

/** One word, which may have colons inside. */
const FLOW_PLAIN = /(?:[\w./$~+]|--?\w)(?:[^\s,[\]{}#]*[^\s,[\]{}#:])?/y;

/** Well short of the limit, where the parser has the last word. */
export const MAX_SIMPLE_DEPTH: number = MAX_DEPTH / 2;

function flowScalar(cursor: Cursor): unknown {
  return takeQuoted(cursor) ?? plainValue(cursor.take(FLOW_PLAIN) ?? giveUp());
}

function flowKey(cursor: Cursor): unknown {
  const start = cursor.offset;
  const key = flowScalar(cursor);
  const written = cursor.text.slice(start, cursor.offset);
  // After a quote, a colon needs no blank.
  const hasColon = cursor.isAt(COLON) || (written[0] === '"' && cursor.text[cursor.offset] === ":");
  if (!hasColon || written.includes("\n")) giveUp();
  cursor.offset++;
  cursor.skipBlank();
  return key;
}

/** Undefined if no bracket is here. */
export function takeFlow(cursor: Cursor, depth: number): object | undefined {
  const { text } = cursor;
  const opening = text[cursor.offset];
  if (opening !== "[" && opening !== "{") return undefined;
  if (depth > MAX_SIMPLE_DEPTH) giveUp();
  const closing = opening === "[" ? "]" : "}";
  const collection: unknown[] | Record<string, unknown> = opening === "[" ? [] : {};
  cursor.offset++;
  cursor.skipBlank();
  while (text[cursor.offset] !== closing) {
    const key = Array.isArray(collection) ? undefined : flowKey(cursor);
    const value = takeFlow(cursor, depth + 1) ?? flowScalar(cursor);
    if (Array.isArray(collection)) collection.push(value);
    else addEntry(collection, key, value);
    cursor.skipBlank();
    if (text[cursor.offset] === closing) break;
    if (text[cursor.offset++] !== ",") giveUp();
    cursor.skipBlank();
  }
  cursor.offset++;
  return collection;
}
