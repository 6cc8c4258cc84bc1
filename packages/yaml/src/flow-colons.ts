// In `[fe80::, x]`, js-yaml takes the last colon for the end of a key. For kubectl, a colon ends an unquoted scalar only
// before white space. So such a colon is parsed as another character, and put back into the scalar that holds it.

/** After a quote or a bracket, a colon does end a key, as in JSON. */
const COLON = /(?<=[^\s"'\]}]):(?=[,[\]{}])/g;
/** The first of the code points that Unicode keeps for a program's own use. */
const FIRST_STAND_IN = 0xfdd0;

export interface Disguised {
  /** Of the same length as the original. */
  text: string;
  restore(scalar: string): string;
}

/** Undefined if the text has no such colon. */
export function disguiseColons(text: string): Disguised | undefined {
  if (text.search(COLON) === -1) return undefined;
  const lower = text.toLowerCase();
  for (let code = FIRST_STAND_IN; code < FIRST_STAND_IN + 32; code++) {
    const standIn = String.fromCharCode(code);
    // The text may have it already, as itself or as an escape.
    if (
      text.includes(standIn) ||
      lower.includes(`u${code.toString(16)}`) ||
      lower.includes(`u0000${code.toString(16)}`)
    )
      continue;
    return { text: text.replace(COLON, standIn), restore: (scalar) => scalar.replaceAll(standIn, ":") };
  }
  return undefined;
}
