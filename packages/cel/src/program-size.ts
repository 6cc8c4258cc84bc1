/** A counted repeat, or else an escape, a class or any one character. */
const PIECE = /\{(\d+)(?:,(\d*))?\}|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]?|./gs;
/** RE2 refuses a larger count. */
const MAX_REPEAT = 1000;

/**
 * About how many instructions RE2 makes of a pattern, which is how much work each character of a text may take. It can
 * be far more than the pattern's length, by which the API server prices a search: `a{1000}` has a thousand.
 */
export function programSize(pattern: string): number {
  const groupStarts: number[] = [];
  let total = 0;
  /** The size of what a repeat would apply to. */
  let last = 0;
  for (const [piece, least, most] of pattern.matchAll(PIECE)) {
    if (least) total += last * (Math.min(Number(most || least), MAX_REPEAT) - 1);
    else if (piece === "(") groupStarts.push(total);
    else last = ++total - (piece === ")" ? (groupStarts.pop() ?? 0) : total - 1);
  }
  return total;
}
