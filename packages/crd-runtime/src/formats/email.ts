// The `email` format is one RFC 5322 address: `me@example.com`, `Me <me@example.com>`, or a group with one member.
// Each reader takes a position in the text, and gives the position after what it read, or NONE.
import { readStrictIpBytes } from "@kubekinds/runtime/internal";

const NONE = -1;
const SPACE = /[ \t]*/y;
const ATOM = /[\w!#$%&'*+/=?^`{|}~.\u0080-\uffff-]+/y;
const QUOTED = /"(?:[\t !#-[\]-~\u0080-\uffff]|\\[\t -~\u0080-\uffff])*"/y;
const BRACKETED = /\[[^\]]*\]/y;
/** An RFC 2047 word that is well formed, in a character set that the server cannot decode. */
const UNKNOWN_CHARSET =
  /^=\?(?!(?:utf-8|iso-8859-1|us-ascii)\?)[^?]+\?(?:q\?(?:[!-<>@-~]|=[\da-f]{2})*|b\?(?:[a-z\d+/]{4})*(?:[a-z\d+/]{2}==|[a-z\d+/]{3}=)?)\?=$/i;

function read(text: string, start: number, piece: RegExp | string): number {
  if (start === NONE) return NONE;
  if (typeof piece === "string") return text[start] === piece ? start + 1 : NONE;
  piece.lastIndex = start;
  return piece.test(text) ? piece.lastIndex : NONE;
}

/** Spaces and comments, which nest. */
function readFiller(text: string, start: number): number {
  if (start === NONE) return NONE;
  let depth = 0;
  let end = start;
  for (; end < text.length; end++) {
    const character = text[end];
    if (character === "(") depth++;
    else if (depth === 0 && character !== " " && character !== "\t") break;
    else if (character === ")") depth--;
    else if (character === "\\") end++;
  }
  return depth === 0 ? end : NONE;
}

function readDotted(text: string, start: number): number {
  const end = read(text, start, ATOM);
  return end === NONE || /^\.|\.\.|\.$/.test(text.slice(start, end)) ? NONE : end;
}

function readBareAddress(text: string, from: number): number {
  const start = read(text, from, SPACE);
  if (text.startsWith('""', start)) return NONE;
  const localEnd = text[start] === '"' ? read(text, start, QUOTED) : readDotted(text, start);
  const domain = read(text, read(text, localEnd, "@"), SPACE);
  const literalEnd = read(text, domain, BRACKETED);
  if (literalEnd === NONE) return readDotted(text, domain);
  return readStrictIpBytes(text.slice(domain + 1, literalEnd - 1)) ? literalEnd : NONE;
}

function readDisplayName(text: string, start: number): number {
  let end = start;
  for (;;) {
    const wordEnd = read(text, end, text[end] === '"' ? QUOTED : ATOM);
    if (wordEnd === NONE) return end;
    if (UNKNOWN_CHARSET.test(text.slice(end, wordEnd))) return end === start ? NONE : end;
    end = readFiller(text, wordEnd);
  }
}

function readAddress(text: string, from: number, inGroup: boolean): number {
  const start = read(text, from, SPACE);
  const bareEnd = readBareAddress(text, start);
  if (bareEnd !== NONE) {
    // A comment after a bare address is its display name.
    const end = readFiller(text, bareEnd);
    const words = /^[ \t]*\((.*)\)/s.exec(text.slice(bareEnd, end))?.[1]?.split(/[ \t]/);
    return words?.some((word) => UNKNOWN_CHARSET.test(word)) ? NONE : end;
  }
  const nameEnd = readDisplayName(text, start);
  const isGroup = !inGroup && nameEnd > start && text[nameEnd] === ":";
  const end = isGroup
    ? read(text, readAddress(text, nameEnd + 1, true), ";")
    : read(text, readBareAddress(text, read(text, nameEnd, "<")), ">");
  return readFiller(text, end);
}

export function isEmail(text: string): boolean {
  return readAddress(text, 0, false) === text.length;
}
