import { show, toUtf8 } from "@kubekinds/runtime/internal";
import { CelError } from "../cel-error.js";
import type { LiteralValue, SyntaxNode } from "./tree.js";

/** A comment, a raw string, a string, a backquoted name, a number, a word, or an operator. */
const TOKEN =
  /\/\/[^\n]*|[bB]?[rR](?:""".*?"""|'''.*?'''|"[^"\r\n]*"|'[^'\r\n]*')|[bB]?(?:("""|''')(?:\\.|[^\\])*?\1|(["'])(?:\\.|[^\\\r\n])*?\2)|`[\w./ -]+`|0x[\da-fA-F]+[uU]?|\d+[uU]|(?:\d*\.)?\d+(?:[eE][-+]?\d+)?|\w+|&&|\|\||[<>=!]=|[^ \t\r\n\f]/gsu;
/** Plain text, or an escape: a mark, a byte in hex or in octal, a code point, or none of these. */
const STRING_PIECE =
  /[^\\]+|\\(?:([abfnrtv"'`?\\])|[xX]([\da-fA-F]{2})|([0-3][0-7]{2})|(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|.)/gs;
const RESERVED_WORD =
  /^(?:true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;

export function isReservedWord(name: string): boolean {
  return RESERVED_WORD.test(name);
}

export function tokenize(expression: string): string[] {
  const tokens: string[] = [];
  for (const [token] of expression.matchAll(TOKEN)) {
    if (token === '"' || token === "'") throw new CelError("a string is not closed");
    if (!token.startsWith("//")) tokens.push(token);
  }
  return tokens;
}

/** The character that a backslash and this mark stand for. */
export function unescapeMark(mark: string): string {
  return "\x07\b\t\n\v\f\r"["abtnvfr".indexOf(mark)] ?? mark;
}

/** Runs of text, and the numbers that escapes give: bytes in a bytes literal, and otherwise code points. */
function stringPieces(body: string, isBytes: boolean): (string | number)[] {
  return Array.from(body.matchAll(STRING_PIECE), ([text, mark, hex, octal, codePoint]) => {
    if (text[0] !== "\\") return text;
    if (mark) return unescapeMark(mark);
    if (octal) return Number.parseInt(octal, 8);
    const digits = hex ?? (isBytes ? undefined : codePoint?.slice(1));
    if (digits) return Number.parseInt(digits, 16);
    throw new CelError(`a string has the unknown escape ${show(text)}; double the backslash`);
  });
}

function literal(name: string, value: LiteralValue): SyntaxNode {
  return { kind: "literal", name, operands: [], value };
}

function numberLiteral(token: string, isNegative: boolean): SyntaxNode {
  const [, digits, unsigned] = /^(0x[\da-f]+|\d+)(u?)$/i.exec(token) ?? [];
  if (digits) {
    const value = isNegative ? -BigInt(digits) : BigInt(digits);
    if ((unsigned ? BigInt.asUintN : BigInt.asIntN)(64, value) === value)
      return literal(unsigned ? "uint" : "int", value);
  } else if (Number.isFinite(Number(token))) return literal("double", Number(token) * (isNegative ? -1 : 1));
  throw new CelError(`${show(token)} does not fit in 64 bits`);
}

/** The literal that a token stands for, if it is one. */
export function readLiteral(token: string, isNegative: boolean): SyntaxNode | undefined {
  if (token === "null") return literal("null_type", null);
  if (token === "true" || token === "false") return literal("bool", token === "true");
  if (/^\.?\d/.test(token)) return numberLiteral(token, isNegative);
  const [opening, bytes, raw, quote = ""] = /^(b?)(r?)("""|'''|["'])/i.exec(token) ?? [];
  if (!opening) return undefined;
  const body = token.slice(opening.length, -quote.length).replace(/\r\n?/g, "\n");
  const pieces = raw ? [body] : stringPieces(body, !!bytes);
  return bytes
    ? literal(
        "bytes",
        pieces.flatMap((piece) => (typeof piece === "string" ? [...toUtf8(piece)] : piece)),
      )
    : literal(
        "string",
        pieces.map((piece) => (typeof piece === "string" ? piece : String.fromCodePoint(piece))).join(""),
      );
}
