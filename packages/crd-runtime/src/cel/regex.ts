// Searches, and matches against a pattern that is known only at run time.
import { RE2JS } from "re2js";
import { celSpendOnMatch, spendOnVisits } from "./cost.js";
import { type Int, quoted, raise } from "./values.js";

const MAX_CACHED = 100;
let cache: Map<string, RE2JS> | undefined;

function compile(pattern: string): RE2JS {
  spendOnVisits(1000 + pattern.length * 10);
  try {
    return RE2JS.compile(pattern);
  } catch {
    return raise(`${quoted(pattern)} is not an RE2 pattern`);
  }
}

function prepare(text: string, pattern: string): RE2JS {
  celSpendOnMatch(text, pattern.length);
  if (!cache || cache.size >= MAX_CACHED) cache = new Map();
  const compiled = cache.get(pattern) ?? compile(pattern);
  cache.set(pattern, compiled);
  return compiled;
}

export function celMatches(text: string, pattern: string): boolean {
  return prepare(text, pattern).test(text);
}

/** A negative limit is none. An empty match that touches the match before it does not count. */
export function celFindAll(text: string, pattern: string, limit: Int = -1): string[] {
  const matcher = prepare(text, pattern).matcher(text);
  const found: string[] = [];
  let previousEnd = -1;
  while ((limit < 0 || found.length < limit) && matcher.find()) {
    // Each search may read all the text that is left.
    spendOnVisits(10 + (text.length - matcher.end()) / 100);
    if (matcher.end() !== previousEnd) found.push(text.slice(matcher.start(), matcher.end()));
    previousEnd = matcher.end();
  }
  return found;
}

export function celFindFirst(text: string, pattern: string): string {
  return celFindAll(text, pattern, 1)[0] ?? "";
}
