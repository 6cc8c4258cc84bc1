import { nearest } from "@kubekinds/runtime/internal";

/** Up to this many names, each is compared. */
const FEW = 24;
const NEIGHBOURS = 3;

function reversed(name: string): string {
  return [...name].reverse().join("");
}

function neighboursOf(name: string, sorted: readonly string[]): string[] {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as string) < name) low = middle + 1;
    else high = middle;
  }
  return sorted.slice(Math.max(0, low - NEIGHBOURS), low + NEIGHBOURS);
}

/**
 * Finds the name that another is a misspelling of, without comparing it with them all. A typo leaves either the
 * beginning or the end of a name whole, so the right one is near it in one of two sorted lists.
 */
export class Suggestions {
  readonly #forwards: string[];
  readonly #backwards: string[];

  constructor(names: Iterable<string>) {
    this.#forwards = [...names].sort();
    this.#backwards = this.#forwards.length > FEW ? this.#forwards.map(reversed).sort() : [];
  }

  nearestTo(name: string): string | undefined {
    if (this.#forwards.length <= FEW) return nearest(name, this.#forwards);
    const sameEnd = neighboursOf(reversed(name), this.#backwards).map(reversed);
    return nearest(name, [...neighboursOf(name, this.#forwards), ...sameEnd]);
  }
}
