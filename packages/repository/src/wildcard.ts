// Patterns with `*`, `?` and sets in brackets, as the programs that are imitated read them. None has `**` or braces.

/**
 * - `git`: a wildcard matches a slash too, and `!` negates a set as `^` does.
 * - `go`, for path.Match: neither `*` nor `?` matches a slash.
 * - `envsubst`, for Flux's: a wildcard matches a slash too, and a pattern with a malformed set matches nothing.
 */
export type Dialect = "git" | "go" | "envsubst";

/** A set in brackets, an escaped character, or any other. */
const TOKEN = /\[[!^]?\]?(?:\\.|[^\]\\]){0,255}\]|\\?./gsu;
const ENVSUBST_TOKEN = /\[\^?(?:(?:\\.|[^\\\]-])(?:-(?:\\.|[^\\\]-]))?)+\]|\\?./gsu;

function characterTest(token: string, dialect: Dialect): (character: string) => boolean {
  if (token === "?" || token === "*") return (character) => dialect !== "go" || character !== "/";
  const literal = token.replace(/^\\/, "");
  if (!/^\[.+\]$/s.test(token)) return (character) => character === literal;
  const isNegated = token[1] === "^" || (dialect === "git" && token[1] === "!");
  const ranges = [...token.slice(isNegated ? 2 : 1, -1).matchAll(/\\?(.)(?:-\\?(.))?/gsu)];
  return (character) => ranges.some(([, low = "", high = low]) => low <= character && character <= high) !== isNegated;
}

/**
 * Gives the lengths of the starts of a text that match, the shortest first. It follows all ways to match at once, since
 * a regular expression may take without end.
 */
export function matchingLengths(pattern: string, dialect: Dialect): (text: string) => number[] {
  const tokens: string[] = [];
  for (const [token] of pattern.matchAll(dialect === "envsubst" ? ENVSUBST_TOKEN : TOKEN)) {
    if (token === "[" && dialect === "envsubst") return () => [];
    if (token !== "*" || tokens.at(-1) !== "*") tokens.push(token);
  }
  const tests = tokens.map((token) => characterTest(token, dialect));
  const past = (place: number): number[] => (tokens[place] === "*" ? [place, place + 1] : [place]);
  const [start = ""] = pattern.split(/[*?[\\]/, 1);
  return (text) => {
    if (!text.startsWith(start)) return [];
    let [places, length] = [past(0), 0];
    const lengths = places.includes(tokens.length) ? [0] : [];
    for (const character of text) {
      const matched = places.filter((place) => tests[place]?.(character));
      places = [...new Set(matched.flatMap((place) => past(tokens[place] === "*" ? place : place + 1)))];
      if (places.length === 0) break;
      // A star that matches anything can take whatever the ways behind it would, so they need not be followed.
      const star = dialect === "go" ? -1 : places.findLastIndex((place) => tokens[place] === "*");
      if (star > 0) places = places.slice(star);
      length += character.length;
      if (places.includes(tokens.length)) lengths.push(length);
    }
    return lengths;
  };
}

export function wildcard(pattern: string, dialect: Dialect): (text: string) => boolean {
  const lengthsIn = matchingLengths(pattern, dialect);
  return (text) => lengthsIn(text).at(-1) === text.length;
}
