// The `${...}` forms of Flux's post-build substitution, as in envsubst of fluxcd/pkg. They look like a shell's, but `$NAME`
// is plain text, `$$` is one `$`, and what is replaced is text and not a pattern.
import { matchingLengths } from "../wildcard.js";

export interface Expansion {
  text: string;
  /** A variable whose value is not known is in it, as the word that stands for it. */
  unknown: boolean;
}

/** What is done with the value. `default` is any form that has one, as in `${NAME:=default}`. */
export type Form = "bare" | "default" | "changed";

/** Undefined for a value that is not known. */
export type Lookup = (name: string, form: Form) => string | undefined;

export class SubstitutionError extends Error {}

const MAX_NESTING = 20;
const START = /#([\p{L}\p{Nd}_]+)(?=\})|([\p{L}\p{Nd}_]+)(:[-=?+]|=|[,^]{1,2}|##?|%%?|\/[/#%]?|:|(?=\}))/uy;
const DEFAULTS = /^(?::[-=?+]|=)$/;

/** Eight lower-case letters pass as a name of any sort and as base64, and are the same for the same variable. */
export function standInFor(name: string): string {
  let hash = 0;
  for (const character of name) hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) >>> 0;
  return `u${[...hash.toString(26).padStart(7, "0")].map((digit) => String.fromCharCode(97 + parseInt(digit, 26))).join("")}`;
}

/** To trim an end, Flux reverses the pattern too, so a set in brackets does not work there. */
function trim(value: string, pattern: string, operator: string): string {
  const oriented = (text: string): string => (operator[0] === "%" ? [...text].reverse().join("") : text);
  const lengths = matchingLengths(oriented(pattern), "envsubst")(oriented(value)).filter((length) => length > 0);
  return oriented(oriented(value).slice(lengths.at(operator.length === 1 ? 0 : -1)));
}

function substring(value: string, offset: string, length: string | undefined): string {
  if (![offset, length ?? "0"].every((digits) => /^[-+]?\d+$/.test(digits))) return value;
  const rest = new TextEncoder().encode(value).subarray(Number(offset));
  // A length below zero makes Flux panic.
  if (Number(length) < 0) throw new SubstitutionError();
  return new TextDecoder().decode(rest.subarray(0, length === undefined ? undefined : Number(length)));
}

function transform(value: string, operator: string, first: string, second: string | undefined): string {
  const replacement = second ?? "";
  if (operator[0] === "#" || operator[0] === "%") return trim(value, first, operator);
  if (operator === ":") return substring(value, first, second);
  if (operator === "/") return value.replace(first, () => replacement);
  if (operator === "//") return value.replaceAll(first, () => replacement);
  if (operator === "/#")
    return second !== undefined && value.startsWith(first) ? second + value.slice(first.length) : value;
  if (operator === "/%")
    return second !== undefined && value.endsWith(first) ? value.slice(0, value.length - first.length) + second : value;
  if (!/^(.)\1?$/.test(operator)) return value;
  const changed = operator.length === 1 ? value.slice(0, 1) : value;
  return (operator[0] === "^" ? changed.toUpperCase() : changed.toLowerCase()) + value.slice(changed.length);
}

/** @throws {SubstitutionError} at a `${` that Flux cannot read. */
export function expand(source: string, lookup: Lookup): Expansion {
  let offset = 0;

  /** Reads up to a variable, one of the characters in `stops`, or the end. */
  function readPlain(stops: string, escapes?: RegExp): Expansion {
    let text = "";
    while (offset < source.length && !stops.includes(source[offset] as string)) {
      if (escapes?.test(source.slice(offset, offset + 2))) offset++;
      else if (source.startsWith("${", offset)) break;
      text += source[offset++];
    }
    return { text, unknown: false };
  }

  /** Either a variable or some plain text. Only a default may mix the two. */
  function readPart(depth: number, stops: string, escapes?: RegExp): Expansion {
    const part = source.startsWith("${", offset) ? readVariable(depth + 1) : undefined;
    const { text, unknown } = part ?? readPlain(stops, escapes);
    if (!part && !text) throw new SubstitutionError();
    return { text, unknown };
  }

  function readParts(depth: number, stop: string, escapes?: RegExp): Expansion {
    const result = { text: "", unknown: false };
    while (offset < source.length && source[offset] !== stop) {
      const { text, unknown } = readPart(depth, stop, escapes);
      result.text += text;
      result.unknown ||= unknown;
    }
    return result;
  }

  /** Passes over any number of the character, and says whether there was one. */
  function skip(character: string): boolean {
    const start = offset;
    while (source[offset] === character) offset++;
    return offset > start;
  }

  function readArguments(operator: string, depth: number): Expansion[] {
    if (DEFAULTS.test(operator)) return [readParts(depth, "}")];
    if (operator[0] === "#" || operator[0] === "%") return [readPart(depth, "}")];
    if (operator === ":") return [readPart(depth, ":}"), ...(skip(":") ? [readPart(depth, "}")] : [])];
    if (operator[0] !== "/") return [];
    const escapes = /\$\$|\\[/\\]/;
    const sought = readPart(depth, "/", escapes);
    if (!skip("/")) throw new SubstitutionError();
    return source[offset] === "}" ? [sought] : [sought, readPart(depth, "}", escapes)];
  }

  function readVariable(depth: number): Expansion {
    START.lastIndex = offset + 2;
    const [start, measured, name = measured ?? "", operator = ""] = START.exec(source) ?? [];
    if (start === undefined || depth > MAX_NESTING) throw new SubstitutionError();
    offset = START.lastIndex;
    const [first = { text: "", unknown: false }, second] = readArguments(operator, depth);
    if (source[offset++] !== "}") throw new SubstitutionError();
    const hasDefault = DEFAULTS.test(operator);
    const value = lookup(name, hasDefault ? "default" : measured || operator ? "changed" : "bare");
    if (hasDefault && value !== undefined) return value ? { text: value, unknown: false } : first;
    if (value === undefined || first.unknown || second?.unknown) return { text: standInFor(name), unknown: true };
    if (measured) return { text: String(new TextEncoder().encode(value).length), unknown: false };
    return { text: operator ? transform(value, operator, first.text, second?.text) : value, unknown: false };
  }

  return readParts(0, "", /\$\$/);
}
