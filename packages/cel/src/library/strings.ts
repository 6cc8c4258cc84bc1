// CEL counts and indexes text by code point.
import { celSpend, spendOnText, spendOnVisits } from "./cost.js";
import { type Int, raise, typeName } from "./values.js";

/** Something that can be indexed by code point. Most text already can. */
function codePoints(text: string): string | string[] {
  const isPlain = !/[\ud800-\udbff]/.test(text);
  spendOnVisits(isPlain ? text.length / 20 : text.length * 2);
  return isPlain ? text : [...text];
}

function slice(points: string | string[], start: number, end?: number): string {
  const part = points.slice(start, end);
  return typeof part === "string" ? part : part.join("");
}

/** A position from 0 to the length, inclusive. */
export function position(index: Int, length: number): number {
  return index >= 0 && index <= length ? Number(index) : raise(`index ${index} is out of range`);
}

export function celTextSize(text: string): number {
  return codePoints(text).length;
}

export function celConcatText(left: string, right: string): string {
  spendOnText(left.length + right.length);
  return left + right;
}

export function celConcatBytes(left: Uint8Array, right: Uint8Array): Uint8Array {
  spendOnText(left.length + right.length);
  const joined = new Uint8Array(left.length + right.length);
  joined.set(left);
  joined.set(right, left.length);
  return joined;
}

/** Charges for a search, and gives back the text, which must be a string. `programSize` is that of the pattern. */
export function celSpendOnMatch(text: unknown, patternLength: number, programSize: number = patternLength): string {
  if (typeof text !== "string") raise(`a ${typeName(text)} cannot match a pattern`);
  celSpend(Math.max(Math.ceil((text.length + 1) / 10) * Math.ceil(patternLength / 4) - 1, 0));
  spendOnVisits(((text.length + 1) * programSize) / 8);
  return text;
}

export function celContains(text: string, part: string): boolean {
  celSpend(Math.max(Math.ceil(text.length / 10) * Math.ceil(part.length / 10) - 1, 0));
  return text.includes(part);
}

export function celStartsWith(text: string, prefix: string): boolean {
  spendOnText(text.length);
  return text.startsWith(prefix);
}

export function celEndsWith(text: string, suffix: string): boolean {
  spendOnText(text.length);
  return text.endsWith(suffix);
}

export function celCharAt(text: string, index: Int): string {
  return codePoints(text)[position(index, celTextSize(text))] ?? "";
}

function search(text: string, part: string, from: Int, method: "indexOf" | "lastIndexOf"): Int {
  spendOnText(text.length);
  if (part === "") return from;
  if (from < 0) raise(`index ${from} is out of range`);
  const points = codePoints(text);
  if (from >= points.length) return -1;
  // At worst the whole part is compared at each place.
  spendOnVisits((text.length * part.length) / 20);
  const found = text[method](part, slice(points, 0, Number(from)).length);
  return found < 0 ? -1 : codePoints(text.slice(0, found)).length;
}

export function celTextIndexOf(text: string, part: string, from: Int = 0): Int {
  return search(text, part, from, "indexOf");
}

export function celTextLastIndexOf(text: string, part: string, from?: Int): Int {
  return search(text, part, from ?? Math.max(celTextSize(text) - (part ? 1 : 0), 0), "lastIndexOf");
}

export function celLowerAscii(text: string): string {
  spendOnText(text.length);
  spendOnVisits(text.length * 2);
  return text.replace(/[A-Z]+/g, (run) => run.toLowerCase());
}

export function celUpperAscii(text: string): string {
  spendOnText(text.length);
  spendOnVisits(text.length * 2);
  return text.replace(/[a-z]+/g, (run) => run.toUpperCase());
}

/** At most `limit` pieces, the last of which holds the rest. A negative limit is none. */
function splitAtMost(pieces: string[], separator: string, limit: Int): string[] {
  spendOnVisits(pieces.length * 2);
  if (limit < 0 || limit >= pieces.length) return pieces;
  const kept = Number(limit) - 1;
  return kept < 0 ? [] : [...pieces.slice(0, kept), pieces.slice(kept).join(separator)];
}

export function celSplit(text: string, separator: string, limit: Int = -1): string[] {
  spendOnText(text.length * 2);
  return splitAtMost(separator ? text.split(separator) : [...text], separator, limit);
}

export function celReplace(text: string, old: string, replacement: string, limit: Int = -1): string {
  spendOnText(text.length * 2);
  const pieces = splitAtMost(old ? text.split(old) : ["", ...text, ""], old, limit < 0 ? -1 : Number(limit) + 1);
  spendOnVisits(pieces.length * replacement.length);
  return pieces.join(replacement);
}

export function celSubstring(text: string, start: Int, end?: Int): string {
  spendOnText(text.length);
  const points = codePoints(text);
  const stop = position(end ?? points.length, points.length);
  return slice(points, position(start, stop), stop);
}

export function celTrim(text: string): string {
  spendOnText(text.length);
  const isSpace = (index: number): boolean => /\p{White_Space}/u.test(text.charAt(index));
  let [start, end] = [0, text.length];
  while (isSpace(start)) start++;
  while (end > start && isSpace(end - 1)) end--;
  spendOnVisits((text.length - end + start) * 2);
  return text.slice(start, end);
}

export function celJoin(items: unknown[], separator = ""): string {
  let length = separator.length * (items.length - 1);
  for (const item of items) length += typeof item === "string" ? item.length : raise(`cannot join a ${typeName(item)}`);
  spendOnText(length * 2);
  spendOnVisits(items.length);
  return items.join(separator);
}

export function celQuote(text: string): string {
  spendOnText(text.length);
  spendOnVisits(10 + text.length * 4);
  const escaped = text.replace(/["\\]|[^ -\uffff]/g, (character) => {
    const letter = character < " " ? "abtnvfr"[character.charCodeAt(0) - 7] : character;
    return letter ? `\\${letter}` : character;
  });
  return `"${escaped}"`;
}
