import { readPlainScalar } from "../scalars.js";
import { COLON, type Cursor, giveUp, HASH, NEWLINE, SPACE } from "./cursor.js";

const PLAIN_START = /[^-?:,[\]{}#&*!|>'"%@`]|-\S/y;
const BLOCK_HEADER = /[|>]-? *\n/y;
const SPACES = / */y;

/** One line break is a space, and of several, the first is dropped. */
function fold(text: string): string {
  return text.replace(/\n(\n*)/g, (_, rest) => rest || " ");
}

function trimAndFold(text: string): string {
  if (!text.includes("\n")) return text;
  const lines = text.split("\n").map((line, index, { length }) => {
    if (index === 0) return line.trimEnd();
    return index === length - 1 ? line.trimStart() : line.trim();
  });
  return fold(lines.join("\n"));
}

export function plainValue(text: string): unknown {
  const value = readPlainScalar(text);
  return value === "<<" || (typeof value === "number" && !Number.isFinite(value)) ? giveUp() : value;
}

/** Moves to the end of an unquoted scalar's text on this line. */
function skipPlain(cursor: Cursor): void {
  const { text } = cursor;
  let end = cursor.offset;
  for (let offset = end; ; offset++) {
    const code = text.charCodeAt(offset);
    if (code === NEWLINE || (code === COLON && cursor.isBlank(offset + 1))) break;
    if (code === HASH && cursor.isBlank(offset - 1)) break;
    if (code !== SPACE) end = offset + 1;
  }
  cursor.offset = end;
}

/** The text of an unquoted scalar, as far as it is on this line. */
export function takePlain(cursor: Cursor): string | undefined {
  const start = cursor.offset;
  PLAIN_START.lastIndex = start;
  if (!PLAIN_START.test(cursor.text)) return undefined;
  skipPlain(cursor);
  return cursor.text.slice(start, cursor.offset);
}

/** The value that begins with `firstLine`, and goes on in any lines that are indented more than its parent. */
export function finishPlain(cursor: Cursor, firstLine: string, parentColumn: number): unknown {
  const start = cursor.offset - firstLine.length;
  let end = cursor.offset;
  cursor.endLine();
  if (cursor.column <= parentColumn) return plainValue(firstLine);
  while (cursor.column > parentColumn) {
    // A comment ends a scalar.
    if (cursor.text.slice(end, cursor.offset).includes("#")) giveUp();
    skipPlain(cursor);
    end = cursor.offset;
    cursor.endLine();
  }
  return plainValue(trimAndFold(cursor.text.slice(start, end)));
}

/** Undefined if no quote is here. Of the escapes, it knows only some that JSON has too. */
export function takeQuoted(cursor: Cursor): string | undefined {
  const { text, offset: start } = cursor;
  const quote = text[start];
  if (quote !== '"' && quote !== "'") return undefined;
  let end = start + 1;
  let hasEscape = false;
  for (; text[end] !== quote || (quote === "'" && text[end + 1] === "'"); end++) {
    if (end >= text.length) giveUp();
    if (text[end] !== (quote === '"' ? "\\" : "'")) continue;
    hasEscape = true;
    end++;
    if (quote === '"' && !'"\\nrt'.includes(text[end] ?? "")) giveUp();
  }
  cursor.offset = end + 1;
  const content = trimAndFold(text.slice(start + 1, end));
  if (!hasEscape) return content;
  return quote === "'" ? content.replaceAll("''", "'") : JSON.parse(`"${content.replaceAll("\n", "\\n")}"`);
}

/** A scalar after `|` or `>`, whose first line gives the indentation. Undefined if none is here. */
export function takeBlockScalar(cursor: Cursor, parentColumn: number): string | undefined {
  const header = cursor.take(BLOCK_HEADER);
  if (header === undefined) return undefined;
  const { text } = cursor;
  const lines: string[] = [];
  let lineStart = cursor.offset;
  const indent = cursor.take(SPACES)?.length ?? 0;
  if (indent <= parentColumn || text[cursor.offset] === "\n") giveUp();
  while (lineStart < text.length) {
    cursor.offset = lineStart;
    const spaces = cursor.take(SPACES)?.length ?? 0;
    const end = text.indexOf("\n", cursor.offset);
    if (spaces < indent && end > cursor.offset) break;
    // Folding leaves the breaks around an indented line alone.
    if (spaces > indent && header[0] === ">") giveUp();
    lines.push(text.slice(lineStart + indent, end));
    lineStart = end + 1;
  }
  while (lines.at(-1) === "") lines.pop();
  cursor.offset = lineStart - 1;
  cursor.endLine();
  const content = lines.join("\n");
  return (header[0] === ">" ? fold(content) : content) + (header[1] === "-" ? "" : "\n");
}
