/** Hands out names that differ from one another and from the reserved ones. */
export class UniqueNames {
  readonly #taken: Set<string>;
  readonly #counters = new Map<string, number>();

  constructor(reserved: Iterable<string> = []) {
    this.#taken = new Set(reserved);
  }

  /** The name itself, or else with an underscore, or else with a number. */
  claim(wanted: string): string {
    let name = wanted;
    let counter = this.#counters.get(wanted) ?? 0;
    while (this.#taken.has(name)) name = `${wanted}_${++counter > 1 ? counter : ""}`;
    this.#counters.set(wanted, counter);
    this.#taken.add(name);
    return name;
  }
}
