// The `${...}` forms of Flux's post-build substitution, as in envsubst of fluxcd/pkg. They look like a shell's, but `$NAME`
// is plain text, `$$` is one `$`, and what is replaced is text and not a pattern.

export interface Expansion {
  text: string;
  /** A variable that has neither a value nor a default is in it, as the word that stands for it. */
  unknown: boolean;
}

/** Undefined for a variable that is not known. */
export type Lookup = (name: string) => string | undefined;

export class SubstitutionError extends Error {}

const MAX_NESTING = 20;
const START = /(#?)([\p{L}\p{Nd}_]+)(:[-=?+]|=|\^\^?|,,?|##?|%%?|\/[/#%]?|:|(?=\}))/uy;
const DEFAULTS = /^(?::[-=?+]|=)$/;

/** Eight lower-case letters pass as a name of any sort and as base64, and are the same for the same variable. */
export function standInFor(name: string): string {
  let hash = 0;
  for (const character of name) hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) >>> 0;
  return `u${[...hash.toString(26).padStart(7, "0")].map((digit) => String.fromCharCode(97 + parseInt(digit, 26))).join("")}`;
}

/** The lengths of the starts of a text that match a pattern, in which neither `*` nor `?` matches a slash. */
function matchingLengths(pattern: string[], text: string[]): number[] {
  let lengths = [0];
  for (const token of pattern) {
    const next = new Set<number>();
    for (let length of lengths) {
      if (token === "*") for (; !next.has(length) && next.add(length) && (text[length] ?? "/") !== "/"; ) length++;
      else if (token === "?" ? (text[length] ?? "/") !== "/" : token === text[length]) next.add(length + 1);
    }
    lengths = [...next];
  }
  return lengths.filter((length) => length > 0).sort((a, b) => a - b);
}

function trim(value: string, pattern: string, operator: string): string {
  const oriented = (characters: string[]): string[] => (operator[0] === "%" ? characters.reverse() : characters);
  const characters = oriented([...value]);
  const length = matchingLengths(oriented([...pattern]), characters).at(operator.length === 1 ? 0 : -1);
  return oriented(characters.slice(length)).join("");
}

function substring(value: string, offset: string, length: string | undefined): string {
  if (![offset, length ?? "0"].every((digits) => /^[-+]?\d+$/.test(digits))) return value;
  return value.slice(Number(offset)).slice(0, length === undefined ? undefined : Number(length));
}

function transform(value: string, operator: string, first: string, second: string | undefined): string {
  const replacement = second ?? "";
  if (operator[0] === "#" || operator[0] === "%") return trim(value, first, operator);
  if (operator === ":") return substring(value, first, second);
  if (operator === "/") return value.replace(first, () => replacement);
  if (operator === "//") return value.replaceAll(first, () => replacement);
  if (operator === "/#") return second && value.startsWith(first) ? second + value.slice(first.length) : value;
  if (operator === "/%")
    return second && value.endsWith(first) ? value.slice(0, value.length - first.length) + second : value;
  const changed = operator.length === 1 ? value.slice(0, 1) : value;
  return (operator[0] === "^" ? changed.toUpperCase() : changed.toLowerCase()) + value.slice(changed.length);
}

/**
 * A variable that is not known takes its default, unless it `mayBeSet`.
 *
 * @throws {SubstitutionError} at a `${` that Flux cannot read.
 */
export function expand(source: string, lookup: Lookup, mayBeSet?: (name: string) => boolean): Expansion {
  let offset = 0;

  /** Reads up to one of the characters in `stops`, or to the end. */
  function readText(stops: string, escapes: RegExp | undefined, depth: number): Expansion {
    const result = { text: "", unknown: false };
    while (offset < source.length && !stops.includes(source[offset] as string)) {
      if (escapes?.test(source.slice(offset, offset + 2))) offset++;
      else if (source.startsWith("${", offset)) {
        const { text, unknown } = readVariable(depth + 1);
        result.text += text;
        result.unknown ||= unknown;
        continue;
      }
      result.text += source[offset++];
    }
    return result;
  }

  function readVariable(depth: number): Expansion {
    START.lastIndex = offset + 2;
    const [start, isLength, name = "", operator = ""] = START.exec(source) ?? [];
    if (start === undefined || depth > MAX_NESTING) throw new SubstitutionError();
    offset = START.lastIndex;
    const separator = operator[0] === "/" ? "/" : operator === ":" ? ":" : "";
    const escapes = separator === "/" ? /\$\$|\\[/\\]/ : undefined;
    const first = readText(`}${separator}`, escapes, depth);
    const second = separator && source[offset] === separator && offset++ ? readText("}", escapes, depth) : undefined;
    if (source[offset++] !== "}") throw new SubstitutionError();
    const value = lookup(name);
    if (DEFAULTS.test(operator) && (value !== undefined || !mayBeSet?.(name)))
      return value ? { text: value, unknown: false } : first;
    if (value === undefined || first.unknown || second?.unknown) return { text: standInFor(name), unknown: true };
    if (isLength) return { text: String(new TextEncoder().encode(value).length), unknown: false };
    return { text: operator ? transform(value, operator, first.text, second?.text) : value, unknown: false };
  }

  return readText("", /\$\$/, 0);
}
