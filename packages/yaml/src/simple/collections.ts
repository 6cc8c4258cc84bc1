// Reads the simple YAML that nearly all manifests are, several times as fast as the parser. It judges nothing: at a
// merge, a tag, a fault or anything else unusual it gives up, and the parser reads the document from the start.
// Each function leaves the cursor at the first character of the next line that holds anything.
import { COLON, Cursor, DASH, giveUp, NOT_SIMPLE } from "./cursor.js";
import { MAX_SIMPLE_DEPTH, takeFlow } from "./flow.js";
import { addEntry } from "./keys.js";
import { finishPlain, plainValue, takeBlockScalar, takePlain, takeQuoted } from "./scalars.js";

/** All but line breaks and printable characters. Tabs, wide spaces and surrogates have rules of their own. */
const UNUSUAL_CHARACTER = /[^\n -~\u00a1-\u167f\u1681-\u1fff\u200b-\u2027\u2030-\u205e\u2060-\u2fff\u3001-\ud7ff]/;

/** Not before another anchor, an alias, a comment or a block scalar, whose anchor js-yaml may lose. */
const ANCHOR = /&[\w-]+(?=[ \n]+[^\s&*#|>])/y;
const ALIAS = /\*[\w-]+/y;

function hasMarker(text: string, marker: string): boolean {
  return text.startsWith(marker) || text.includes(`\n${marker}`);
}

/** Undefined, with the cursor where it was, if no key is here. */
function takeKey(cursor: Cursor): unknown {
  const start = cursor.offset;
  const plain = takePlain(cursor);
  const written = plain ?? takeQuoted(cursor);
  if (written === undefined || !cursor.isAt(COLON)) {
    cursor.offset = start;
    return undefined;
  }
  if (plain === undefined && cursor.text.slice(start, cursor.offset).includes("\n")) giveUp();
  cursor.offset++;
  return plain === undefined ? written : plainValue(plain);
}

function takeAlias(cursor: Cursor): unknown {
  const alias = cursor.take(ALIAS);
  return alias && (cursor.anchors.get(alias.slice(1)) ?? giveUp());
}

/** What may follow a key on its line: a scalar, an alias, or a collection in brackets. */
function inlineValue(cursor: Cursor, parentColumn: number, depth: number): unknown {
  const plain = takePlain(cursor);
  if (plain !== undefined) return finishPlain(cursor, plain, parentColumn);
  const value = takeQuoted(cursor) ?? takeFlow(cursor, depth) ?? takeAlias(cursor);
  if (value === undefined) return takeBlockScalar(cursor, parentColumn) ?? giveUp();
  cursor.endLine();
  return value;
}

/** What follows the colon of a key that starts in `column`. */
function fieldValue(cursor: Cursor, column: number, depth: number): unknown {
  if (cursor.skipBlank()) {
    if (cursor.column > column) return node(cursor, column, depth);
    return cursor.column === column && cursor.isAt(DASH) ? sequence(cursor, column, depth) : null;
  }
  if (cursor.text[cursor.offset] !== "&") return inlineValue(cursor, column, depth);
  const name = cursor.take(ANCHOR)?.slice(1) ?? giveUp();
  if (cursor.anchors.has(name)) giveUp();
  cursor.anchors.set(name, undefined);
  const value = fieldValue(cursor, column, depth);
  cursor.anchors.set(name, value);
  return value;
}

function mapping(cursor: Cursor, firstKey: unknown, column: number, depth: number): object {
  const entries: Record<string, unknown> = {};
  for (let key = firstKey; ; key = takeKey(cursor)) {
    if (key === undefined) giveUp();
    addEntry(entries, key, fieldValue(cursor, column, depth + 1));
    if (cursor.column < column) return entries;
    if (cursor.column > column) giveUp();
  }
}

function sequence(cursor: Cursor, column: number, depth: number): unknown[] {
  const items: unknown[] = [];
  while (cursor.column === column && cursor.isAt(DASH)) {
    cursor.offset++;
    cursor.skipBlank();
    // After an empty item, js-yaml takes an item of an outer list for the next of this one.
    if (cursor.column < column && cursor.isAt(DASH)) giveUp();
    items.push(cursor.column > column ? node(cursor, column, depth + 1) : null);
  }
  return cursor.column > column ? giveUp() : items;
}

function node(cursor: Cursor, parentColumn: number, depth: number): unknown {
  if (depth > MAX_SIMPLE_DEPTH) giveUp();
  const { column } = cursor;
  if (cursor.isAt(DASH)) return sequence(cursor, column, depth);
  const key = takeKey(cursor);
  return key === undefined ? inlineValue(cursor, parentColumn, depth) : mapping(cursor, key, column, depth);
}

/** The value of one document, as the parser gives it, or else undefined. An alias shares the value of its anchor. */
export function readSimple(text: string): object | null | undefined {
  if (UNUSUAL_CHARACTER.test(text) || hasMarker(text, "---") || hasMarker(text, "...")) return undefined;
  const cursor = new Cursor(text.endsWith("\n") ? text : `${text}\n`);
  cursor.skipBlank();
  if (cursor.column === -1) return null;
  try {
    const value = node(cursor, -1, 0);
    return cursor.column === -1 && typeof value === "object" ? value : undefined;
  } catch (error) {
    if (error === NOT_SIMPLE) return undefined;
    throw error;
  }
}
