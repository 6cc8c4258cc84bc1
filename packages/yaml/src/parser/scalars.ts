// The text of a scalar in each of its styles. `parent` is the column of the key or the dash that it belongs to.
import { COLON, type Cursor, HASH, NEWLINE, QUESTION_MARK, SPACE, TAB, TAB_INDENTS } from "./cursor.js";

const BLOCK_HEADER = /([|>](?:[1-9][+-]?|[+-][1-9]?)?)[ \t]*[#\n]/y;
/** In quotes, with nothing to fold or unescape. */
const VERBATIM = /"[^"\\\n]*"|'[^'\n]*'(?!')/y;
const BLANKS = /[ \t\n\u2028\u2029]{2,}|\n/g;
const ESCAPES_AND_BLANKS =
  /\\(?:[\n\u2028\u2029][ \t\n\u2028\u2029]*|x\w\w|u\w{4}|U\w{8}|.)|[ \t\n\u2028\u2029]{2,}|\n/g;
/** What may follow a backslash, and below it what each stands for. */
const ESCAPED = `0abt\tnvfre "'\\N_LP/`;
const UNESCAPED = `\0\x07\b\t\t\n\v\f\r\x1b "'\\\x85\xa0\u2028\u2029/`;

/** One line break is a space, and of several, the first is dropped. */
function fold(breaks: string): string {
  return breaks[0] === "\n" ? breaks.slice(1) || " " : breaks;
}

function foldBlanks(blanks: string): string {
  return fold(blanks.replace(/[ \t]+/g, "")) || blanks;
}

/** One of `,?[]{}`. A brace differs from its bracket in one bit. */
function endsFlowScalar(code: number): boolean {
  return code === 0x2c || code === QUESTION_MARK || (code | 0x20) === 0x7b || (code | 0x20) === 0x7d;
}

export function takePlain(cursor: Cursor, parent: number): string {
  const { text, offset: start, flowLevel } = cursor;
  let end = start;
  let offset = start;
  let isFolded = false;
  for (let line = 0; ; line++) {
    let code = text.charCodeAt(offset);
    for (; code !== NEWLINE; code = text.charCodeAt(++offset)) {
      if (code <= COLON) {
        if (code === SPACE || code === TAB) continue;
        if (code === COLON ? cursor.isBlank(offset + 1) : code === HASH && cursor.isBlank(offset - 1)) break;
      }
      if (flowLevel > 0 && endsFlowScalar(code)) break;
      end = offset + 1;
    }
    isFolded ||= line > 0 && end > cursor.lineStart;
    if (code !== NEWLINE) break;
    for (; offset < text.length; offset++) {
      code = text.charCodeAt(offset);
      if (code === NEWLINE) cursor.lineStart = offset + 1;
      else if (code === TAB && offset - cursor.lineStart <= parent) cursor.refuse(TAB_INDENTS, offset);
      else if (code !== SPACE && code !== TAB) break;
    }
    if ((flowLevel === 0 && offset - cursor.lineStart <= parent) || cursor.endsDocument(offset)) break;
  }
  cursor.next(end, cursor.lineStart > end, offset);
  return isFolded ? cursor.written.slice(start, end).replace(BLANKS, foldBlanks) : text.slice(start, end);
}

function readEscape(cursor: Cursor, sequence: string, offset: number): string {
  if (cursor.text[offset + 1] === "\n") return sequence.slice(2).replace(/[ \t]+/g, "");
  const code = sequence.length > 2 ? Number(`0x${sequence.slice(2)}`) : NaN;
  if (sequence === "\\/" || (code >= 0xd800 && code <= 0xdfff)) {
    const message = "kubectl knows the escapes \\/ and \\uD800 to \\uDFFF only in JSON; write the character itself";
    cursor.refuseUnlessJson(message, offset);
  }
  const character = code <= 0x10ffff ? String.fromCodePoint(code) : UNESCAPED[ESCAPED.indexOf(sequence[1] as string)];
  return character ?? cursor.refuse("unknown escape; double the backslash, or use single quotes", offset);
}

export function takeQuoted(cursor: Cursor): string {
  const { text } = cursor;
  const quote = text[cursor.offset];
  const start = cursor.offset + 1;
  VERBATIM.lastIndex = cursor.offset;
  if (VERBATIM.test(text)) {
    cursor.next(VERBATIM.lastIndex);
    return text.slice(start, cursor.end - 1);
  }
  const escaper = quote === '"' ? "\\" : "'";
  let end = start;
  for (; text[end] !== quote || (quote === "'" && text[end + 1] === "'"); end++) {
    if (text[end] === escaper) end++;
    if (text[end] !== "\n") continue;
    cursor.lineStart = end + 1;
    if (cursor.endsDocument(end + 1)) cursor.refuse(`the document ends before a closing ${quote}`, end);
  }
  let value = cursor.written.slice(start, end);
  if (quote === "'") value = value.replace(BLANKS, foldBlanks).replaceAll("''", "'");
  else {
    value = value.replace(ESCAPES_AND_BLANKS, (found, index) => {
      if (found[0] === "\\") return readEscape(cursor, found, start + index);
      // In JSON, U+2028 and U+2029 are no line breaks, and the cursor's text still has them.
      return text.slice(start + index, start + index + found.length).includes("\n") ? foldBlanks(found) : found;
    });
  }
  cursor.next(end + 1);
  return value;
}

/** A scalar after `|` or `>`. */
export function takeBlockScalar(cursor: Cursor, parent: number): string {
  const { text, written } = cursor;
  const [line, header = ""] =
    cursor.match(BLOCK_HEADER) ??
    cursor.refuse("the text of a block starts on the line after | or >; or else quote it");
  const commentStart = cursor.offset + line.length - 1;
  let end = text.indexOf("\n", commentStart);
  if (end > commentStart) cursor.comments?.push({ start: commentStart, end });
  // With no digit in the header, the deepest line up to the first that has text gives the indentation.
  const digit = Number(/\d/.exec(header)?.[0] ?? 0);
  let indent = digit && Math.max(parent, 0) + digit;
  let deepest = Math.max(parent + 1, 1);
  let [value, breaks, mayFold] = ["", "", false];
  let lineStart = end + 1;
  while (lineStart < text.length) {
    let offset = lineStart;
    while (text.charCodeAt(offset) === SPACE && (!indent || offset - lineStart < indent)) offset++;
    const spaces = offset - lineStart;
    if (text[offset] === "\t" && (!indent || spaces < indent)) cursor.refuse(TAB_INDENTS, offset);
    deepest = Math.max(deepest, spaces);
    if (text[offset] !== "\n") {
      indent ||= deepest;
      if (spaces < indent) break;
      // Folding leaves the breaks around an indented line alone.
      const folds = header[0] === ">" && !cursor.isBlank(offset);
      end = text.indexOf("\n", offset);
      value += (mayFold && folds ? fold(breaks) : breaks) + text.slice(offset, end);
      [breaks, mayFold, offset] = ["", folds, end];
    }
    breaks += written[offset];
    lineStart = offset + 1;
  }
  cursor.lineStart = lineStart;
  cursor.next(end, true, lineStart);
  if (header.includes("+")) return value + breaks;
  return header.includes("-") || !value ? value : value + breaks[0];
}
