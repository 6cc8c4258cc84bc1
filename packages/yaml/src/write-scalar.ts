import { readPlainScalar } from "./parser/resolve.js";

/** Characters that YAML forbids, or that some reader takes for a line break or a byte order mark. */
const UNPRINTABLE = /[^\t\n\x20-\x7e\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd\u{10000}-\u{10ffff}]/u;
/** What would start, end or split an unquoted scalar. */
const SYNTAX = /^$|^[\s?:,[\]{}#&*!|>'"%@`]|^-(?:\s|$)|^(?:---|\.\.\.)|[\t\n]|\s#|:\s|[\s:]$/;
/** Text to kubectl, but a date, a number or a special key to other readers of the same file. */
const AMBIGUOUS =
  /^(?:<<|=|\d{4}-\d\d?-\d\d?(?:[Tt ].*)?|[-+]?(?:0[box][-+]?[\da-f_]+|\.?\d[\d_:]*(?:\.[\d_]*)?(?:e[-+]?\d+)?))$/i;

function quote(text: string): string {
  if (/\p{Surrogate}/u.test(text)) throw new TypeError("a string has half of a surrogate pair");
  return JSON.stringify(text).replace(
    new RegExp(UNPRINTABLE, "gu"),
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** On one line, quoted only if it has to be. */
export function writeInline(text: string): string {
  const plain = !SYNTAX.test(text) && !UNPRINTABLE.test(text) && !AMBIGUOUS.test(text);
  return plain && readPlainScalar(text) === text ? text : quote(text);
}

/** `indent` is that of the block's lines: two spaces more than its key or dash. */
export function writeString(text: string, indent: string): string {
  if (!text.includes("\n") || !/\S/.test(text) || UNPRINTABLE.test(text)) return writeInline(text);
  const depth = /^\s/.test(text) ? "2" : "";
  const chomping = text.endsWith("\n\n") ? "+" : text.endsWith("\n") ? "" : "-";
  const lines = text.replace(/\n$/, "").split("\n");
  return `|${depth}${chomping}\n${lines.map((line) => line && indent + line).join("\n")}`;
}

export function writeNumber(value: number): string {
  if (!Number.isFinite(value)) throw new TypeError(`${value} is not a JSON value`);
  // Written in full, a large number would be read back as a bigint. YAML 1.1 wants a dot before an exponent.
  const text = Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);
  return text.replace(/^(-?\d)e/, "$1.0e");
}
