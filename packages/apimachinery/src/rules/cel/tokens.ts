import { show } from "@kubekinds/runtime/internal";

/** Why an expression does not compile. */
export class CelFault extends Error {}

const TOKEN =
  /\/\/[^\n]*|[bB]?[rR](?:"""[\s\S]*?"""|'''[\s\S]*?'''|"[^"\r\n]*"|'[^'\r\n]*')|[bB]?(?:("""|''')(?:\\[\s\S]|[^\\])*?\1|(["'])(?:\\[\s\S]|[^\\\r\n])*?\2)|`[^`]+`|0[xX][\da-fA-F]+[uU]?|\d+[uU]|(?:\d*\.)?\d+(?:[eE][-+]?\d+)?|\w+|&&|\|\||[<>=!]=|[^ \t\r\n\f]/gu;
const ESCAPE = /\\(?:[abfnrtv"'`?\\]|[xX][\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2}|([\s\S]))/g;

function verifyEscapes(literal: string): void {
  for (const [text, stray] of literal.matchAll(ESCAPE))
    if (stray) throw new CelFault(`a string has the unknown escape ${show(text)}; double the backslash`);
}

export function celTokens(expression: string): string[] {
  const tokens: string[] = [];
  for (const [token, longQuote, quote] of expression.matchAll(TOKEN)) {
    if (token === '"' || token === "'") throw new CelFault("a string is not closed");
    if (longQuote || quote) verifyEscapes(token);
    if (!token.startsWith("//")) tokens.push(token);
  }
  return tokens;
}
