// Reads the simple YAML that nearly all manifests are, several times as fast as the parser. It judges nothing: at an
// anchor, a tag, a fault or anything else unusual it gives up, and the parser reads the document from the start.
// Each function leaves the cursor at the first character of the next line that holds anything.
import { COLON, Cursor, DASH, giveUp, NOT_SIMPLE } from "./cursor.js";
import { MAX_SIMPLE_DEPTH, takeFlow } from "./flow.js";
import { addEntry } from "./keys.js";
import { finishPlain, plainValue, takeBlockScalar, takePlain, takeQuoted } from "./scalars.js";

/** All but line breaks and printable characters. Tabs, wide spaces and surrogates have rules of their own. */
const UNUSUAL_CHARACTER = /[^\n -~\u00a1-\u167f\u1681-\u1fff\u200b-\u2027\u2030-\u205e\u2060-\u2fff\u3001-\ud7ff]/;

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

/** What may follow a key on its line: a scalar, or a collection in brackets. */
function inlineValue(cursor: Cursor, parentColumn: number, depth: number): unknown {
  const plain = takePlain(cursor);
  if (plain !== undefined) return finishPlain(cursor, plain, parentColumn);
  const value = takeQuoted(cursor) ?? takeFlow(cursor, depth);
  if (value === undefined) return takeBlockScalar(cursor, parentColumn) ?? giveUp();
  cursor.endLine();
  return value;
}

function mapping(cursor: Cursor, firstKey: unknown, column: number, depth: number): object {
  const entries: Record<string, unknown> = {};
  for (let key = firstKey; ; key = takeKey(cursor)) {
    if (key === undefined) giveUp();
    let value: unknown = null;
    if (!cursor.skipBlank()) value = inlineValue(cursor, column, depth + 1);
    else if (cursor.column > column) value = node(cursor, column, depth + 1);
    else if (cursor.column === column && cursor.isAt(DASH)) value = sequence(cursor, column, depth + 1);
    addEntry(entries, key, value);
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

/** The value of one document, exactly as the careful reading gives it, or else undefined. */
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
