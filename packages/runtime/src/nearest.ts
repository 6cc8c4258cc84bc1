const MOST_EDITS = 4;
/** No misspelling of a longer name is looked for. */
const LONGEST_NAME = 128;

/**
 * The edits that turn one text into the other, or any larger number once there are more than `limit`. Swapping two
 * neighbours counts as one.
 */
function editDistance(a: string, b: string, limit: number): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? beforeLast[j - 2] : undefined;
      const replaced = (last[j - 1] as number) - Number(a[i - 1] === b[j - 1]);
      row[j] = 1 + Math.min(last[j] as number, row[j - 1] as number, replaced, swapped ?? i + j);
    }
    if (Math.min(...row) > limit) return Infinity;
    beforeLast = last;
    last = row;
  }
  return last[b.length] as number;
}

/** The candidate that `name` is most likely a misspelling of, if any is close. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > LONGEST_NAME) return;
  let best: string | undefined;
  let limit = Math.min(MOST_EDITS, 1 + name.length / 4);
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) > limit) continue;
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase(), limit);
    if (distance <= limit) {
      best = candidate;
      limit = distance - 0.5;
    }
  }
  return best;
}

export function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? "" : `; did you mean ${JSON.stringify(suggestion)}?`;
}
