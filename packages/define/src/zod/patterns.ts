// Rewrites JavaScript's regular expressions for RE2, which the API server uses. The two read the same text differently:
// `.`, `\s` and the flag `i` each cover other characters.
import type { Schema } from "@kubekinds/codegen/internal/compile";
import type { Place } from "../faults.js";
import { restrict } from "./restrict.js";

const ESCAPE = String.raw`\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|c[a-zA-Z]|[^])`;
const UNICODE_ESCAPE = String.raw`\\[upP]\{[^}]*\}|\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}`;
const TOKEN = String.raw`\[(?:\\[^]|[^\]\\])*\]|${ESCAPE}|\(\?(?:<?[=!]|<[^>]*>|[\w-]*:)|\{\d+(?:,\d*)?\}|[^]`;

const OPERATOR = /^(?:[()|^$*+?]|\(\?:|\\[bB]|\{\d+(?:,\d*)?\})$/;
const PLAIN = String.raw`\\[dwfnrtv!-/:-@[-\x60{-~]`;
/** A character or a class that means the same to both, so that the CRD shows what the user wrote. */
const PORTABLE = new RegExp(String.raw`^(?:[ -\-/-Z_-z~]|${PLAIN}|\\[DW]|\[(?!\^\])(?:[ -Z^-~]|${PLAIN})+\])$`);
/** Next to a shorthand such as `\w`, RE2 may refuse a hyphen that JavaScript takes as itself. */
const ODD_RANGE = /-\\[dw]|\\[dw]-(?!\])/;
const CATEGORY = /\\[pP]\{[LMNPSZ][a-z]?\}/g;

/** A character of a class, in a form that editors, which read a CRD's patterns as JavaScript, take too. */
function spell(point: number): string {
  const character = String.fromCodePoint(point);
  if (/[\\[\]^-]/.test(character)) return `\\${character}`;
  return point < 0x100 && /[^!-~]/.test(character) ? `\\x${point.toString(16).padStart(2, "0")}` : character;
}

/** A refusal shows the pattern, and so starts with the name. */
export function named(name: string, pattern: string): string {
  return `(?<${name}>${pattern})`;
}

export function escapeText(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

const askedClasses: Map<string, string> = new Map();

/** Asks JavaScript which characters an atom matches. Without the flag `u`, U+FFFF answers for those above it. */
function askClass(atom: string, flags: string): string {
  const matcher = new RegExp(`^(?:${atom})$`, flags);
  const last = matcher.unicode ? 0x10ffff : 0xffff;
  const isNegated = matcher.test(String.fromCodePoint(last));
  const ranges: [first: number, last: number][] = [];
  for (let point = 0, wasListed = false; point <= last; point = point === 0xd7ff ? 0xe000 : point + 1) {
    const isListed = matcher.test(String.fromCodePoint(point)) !== isNegated;
    if (isListed) ranges.push([wasListed ? (ranges.pop()?.[0] as number) : point, point]);
    wasListed = isListed;
  }
  const listed = ranges
    .map(([first, end]) => (first === end ? spell(first) : `${spell(first)}-${spell(end)}`))
    .join("");
  if (!listed) return isNegated ? String.raw`[\s\S]` : String.raw`[^\s\S]`;
  return `[${isNegated ? "^" : ""}${listed}]`;
}

function atomFor(atom: string, flags: string): string {
  const plain = flags.includes("u") ? atom.replace(CATEGORY, "\\w") : atom;
  const hasCase = flags.includes("i") && /[a-zA-Z]|^\[.+-.+\]$/.test(atom.replace(/\\[dfnrtv]/g, ""));
  if (!hasCase && PORTABLE.test(plain) && !ODD_RANGE.test(plain)) return atom;
  const key = `${flags}/${atom}`;
  if (!askedClasses.has(key)) askedClasses.set(key, askClass(atom, flags));
  return askedClasses.get(key) as string;
}

function unsupportedIn(tokens: string[], { source, flags, unicode }: RegExp): string | undefined {
  if (tokens.some((token) => /^\(\?<?[=!]/.test(token))) return "a lookaround that does not follow a first ^";
  if (tokens.some((token) => /^\\[1-9k]/.test(token)) || /(?<!\\)\\0\d/.test(source)) return "a backreference";
  if (tokens.some((token) => /^\(\?[\w-]+:/.test(token))) return "a group with flags of its own";
  if (tokens.some((token) => /^\{.*\d{4}/.test(token) && Number(/(\d+),?\}/.exec(token)?.[1]) > 1000))
    return "a count above 1000";
  if (flags.includes("v")) return "the flag v";
  if (flags.includes("m") && tokens.some((token) => token === "^" || token === "$")) return "the flag m";
  return !unicode && /[\ud800-\udfff]|\\ud[89a-f]/i.test(source)
    ? "an emoji or the like without the flag u"
    : undefined;
}

/** The depth of groups after each token. */
function depthsOf(tokens: string[]): number[] {
  let depth = 0;
  return tokens.map((token) => {
    depth += token.startsWith("(") ? 1 : token === ")" ? -1 : 0;
    return depth;
  });
}

function demandsOf(tokens: string[], expression: RegExp, place: Place): Schema {
  const depths = depthsOf(tokens);
  const isChoice = tokens.some((token, index) => token === "|" && depths[index] === 0);
  const end = depths.indexOf(0, 1);
  // RE2 has no lookahead, but one at the very start is only a second pattern that the text must match, or must not.
  if (!isChoice && tokens[0] === "^" && /^\(\?[=!]$/.test(tokens[1] ?? "") && !/^[*+?{]/.test(tokens[end + 1] ?? "")) {
    const ahead = demandsOf(["^", "(?:", ...tokens.slice(2, end + 1)], expression, place);
    const rest = demandsOf(["^", ...tokens.slice(end + 1)], expression, place);
    return restrict(rest, tokens[1] === "(?=" ? ahead : { not: ahead });
  }
  const unsupported = unsupportedIn(tokens, expression);
  if (unsupported) {
    place.refuse(`${expression} has ${unsupported}, which a CRD's patterns lack; rewrite it, or use rule()`);
    return {};
  }
  const flags = expression.flags.replace(/[^isu]/g, "");
  const rewrite = (token: string): string =>
    token.startsWith("(?<") ? "(" : OPERATOR.test(token) ? token : atomFor(token, flags);
  const pattern = tokens.map(rewrite).join("");
  return { pattern: expression.sticky ? `^(?:${pattern})` : pattern };
}

/** The keywords that pass the texts which the expression matches. */
export function patternDemands(expression: RegExp, place: Place): Schema {
  const token = new RegExp(expression.unicode ? `${UNICODE_ESCAPE}|${TOKEN}` : TOKEN, "gu");
  return demandsOf(expression.source.match(token) ?? [], expression, place);
}
