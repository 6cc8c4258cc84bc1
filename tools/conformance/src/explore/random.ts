import { createHash } from "node:crypto";

/** A stream of choices that depends on the seed alone. */
export class Random {
  #block = Buffer.alloc(0);
  #blocks = 0;
  #offset = 0;

  constructor(private readonly seed: string) {}

  fraction(): number {
    if (this.#offset === this.#block.length) {
      this.#block = createHash("shake128", { outputLength: 4096 })
        .update(`${this.#blocks++} ${this.seed}`)
        .digest();
      this.#offset = 0;
    }
    this.#offset += 4;
    return this.#block.readUInt32LE(this.#offset - 4) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.fraction() * limit);
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items[this.below(items.length)];
  }

  /** Tries the options, the heavier more often first, until one gives a result. */
  first<T>(options: readonly [weight: number, make: () => T | undefined][]): T | undefined {
    const left = [...options];
    while (left.length > 0) {
      let point = this.fraction() * left.reduce((sum, [weight]) => sum + weight, 0);
      const index = left.findIndex(([weight]) => {
        point -= weight;
        return point < 0;
      });
      const result = left.splice(index, 1)[0]?.[1]();
      if (result !== undefined) return result;
    }
    return undefined;
  }
}
