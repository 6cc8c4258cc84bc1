// Searches, and matches against a pattern that is known only at run time.
import { RE2JS } from "re2js";
import { programSize } from "../program-size.js";
import { spendOnVisits } from "./cost.js";
import { celSpendOnMatch } from "./strings.js";
import { type Int, quoted, raise } from "./values.js";

const MAX_CACHED = 500;
let cache: Map<string, RE2JS> | undefined;

function compile(pattern: string): RE2JS {
  spendOnVisits(2000 + (pattern.length + programSize(pattern)) * 200);
  try {
    return RE2JS.compile(pattern);
  } catch {
    return raise(`${quoted(pattern)} is not an RE2 pattern`);
  }
}

function prepare(text: string, pattern: string): RE2JS {
  if (!cache || cache.size >= MAX_CACHED) cache = new Map();
  const compiled = cache.get(pattern) ?? compile(pattern);
  cache.set(pattern, compiled);
  celSpendOnMatch(text, pattern.length, compiled.programSize());
  return compiled;
}

export function celMatches(text: string, pattern: string): boolean {
  return prepare(text, pattern).test(text);
}

/** A negative limit is none. An empty match that touches the match before it does not count. */
export function celFindAll(text: string, pattern: string, limit: Int = -1): string[] {
  const compiled = prepare(text, pattern);
  const matcher = compiled.matcher(text);
  // A search can read all the text that is left before it settles for a short match, as `a*b|a` does. That takes a
  // choice and an open-ended repeat.
  const mayReadOn = limit !== 1 && /[|(]/.test(pattern) && /[*+]|,}/.test(pattern);
  const visitsPerCharacter = compiled.programSize() / (mayReadOn ? 4 : 100);
  // Finding where a match lies takes a slower engine than finding whether there is one.
  spendOnVisits((text.length * compiled.programSize()) / 4);
  const found: string[] = [];
  let previousEnd = -1;
  while ((limit < 0 || found.length < limit) && matcher.find()) {
    spendOnVisits(50 + (text.length - matcher.end()) * visitsPerCharacter);
    if (matcher.end() !== previousEnd) found.push(text.slice(matcher.start(), matcher.end()));
    previousEnd = matcher.end();
  }
  return found;
}

export function celFindFirst(text: string, pattern: string): string {
  return celFindAll(text, pattern, 1)[0] ?? "";
}
