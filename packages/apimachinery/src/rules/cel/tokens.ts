import { show } from "@kubekinds/runtime/internal";

/** Why an expression does not compile. */
export class CelFault extends Error {}

const TOKEN =
  /\/\/[^\n]*|[bB]?[rR](?:"""[\s\S]*?"""|'''[\s\S]*?'''|"[^"\r\n]*"|'[^'\r\n]*')|[bB]?(?:("""|''')(?:\\[\s\S]|[^\\])*?\1|(["'])(?:\\[\s\S]|[^\\\r\n])*?\2)|`[^`]+`|0[xX][\da-fA-F]+[uU]?|\d+[uU]|(?:\d*\.)?\d+(?:[eE][-+]?\d+)?|\w+|&&|\|\||[<>=!]=|[^ \t\r\n\f]/gu;
const ESCAPE =
  /\\(?:([abfnrtv"'`?\\])|([xX][\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|([0-3][0-7]{2})|[\s\S])/g;
const KEYWORD =
  /^(?:true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package|namespace|return|var|void|while)$/;
const CONTROLS: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

export function isCelKeyword(name: string): boolean {
  return KEYWORD.test(name);
}

export function celTokens(expression: string): string[] {
  const tokens: string[] = [];
  for (const [token] of expression.matchAll(TOKEN)) {
    if (token === '"' || token === "'") throw new CelFault("a string is not closed");
    if (!token.startsWith("//")) tokens.push(token);
  }
  return tokens;
}

/** The text that a quoted token stands for. */
export function celText(token: string): string {
  const [opening = "", prefix = "", quote = ""] = /^(\w*)("""|'''|["'])/.exec(token) ?? [];
  const body = token.slice(opening.length, -quote.length);
  if (/r/i.test(prefix)) return body;
  return body.replace(ESCAPE, (text, mark?: string, hex?: string, octal?: string) => {
    if (mark) return CONTROLS[mark] ?? mark;
    if (hex) return String.fromCodePoint(Number.parseInt(hex.slice(1), 16));
    if (octal) return String.fromCodePoint(Number.parseInt(octal, 8));
    throw new CelFault(`a string has the unknown escape ${show(text)}; double the backslash`);
  });
}
