const TOKEN = /\[[!^]?\]?(?:\\.|[^\]\\]){0,255}\]|\\?./gsu;

function characterTest(token: string, isGit: boolean): (character: string) => boolean {
  if (token === "?") return (character) => isGit || character !== "/";
  if (!/^\[.+\]$/s.test(token)) return (character) => character === token.replace(/^\\/, "");
  const isNegated = token[1] === "^" || (isGit && token[1] === "!");
  const ranges = [...token.slice(isNegated ? 2 : 1, -1).matchAll(/\\?(.)(?:-\\?(.))?/gsu)];
  return (character) => ranges.some(([, low = "", high = low]) => low <= character && character <= high) !== isNegated;
}

/**
 * A test for a pattern as git reads it or, if not `isGit`, as Go's path.Match does, in which no wildcard matches a slash.
 * Neither has `**` or braces. It follows all ways to match at once, since a regular expression may take without end.
 */
export function wildcard(pattern: string, isGit: boolean): (path: string) => boolean {
  const tokens = pattern.replace(/(?<!\\)\*+/g, "*").match(TOKEN) ?? [];
  const tests = tokens.map((token) => characterTest(token === "*" ? "?" : token, isGit));
  const past = (place: number): number[] => (tokens[place] === "*" ? [place, place + 1] : [place]);
  const [start = ""] = pattern.split(/[*?[\\]/, 1);
  return (path) => {
    if (!path.startsWith(start)) return false;
    let places = past(0);
    for (const character of path) {
      const matched = places.filter((place) => tests[place]?.(character));
      places = [...new Set(matched.flatMap((place) => past(tokens[place] === "*" ? place : place + 1)))];
      if (places.length === 0) return false;
    }
    return places.includes(tokens.length);
  };
}
