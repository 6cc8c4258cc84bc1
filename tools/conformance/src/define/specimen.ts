import type { Random } from "../explore/random.js";
import type { Json } from "../json.js";

/** Where Zod and the server are known to differ. A sample notes one only when it holds such a value. */
export type Oddity =
  "url" | "astral" | "repeated core key" | "null in a core type" | "fraction as a quantity" | "huge multiple";

/** The making of one value. */
export interface Draw {
  random: Random;
  /** How often a part is drawn from the values at or past its limits. */
  daring: number;
  oddities: Set<Oddity>;
  /** Makes the same value again, with a plain part in place of each odd one. */
  isTame?: boolean;
}

/** A Zod schema as source text, with a maker of values that knows nothing of how the schema becomes a CRD. */
export interface Specimen {
  code: string;
  sample: (draw: Draw) => Json;
  /** It holds something that no CRD can say, so `defineKind` must refuse it. */
  isUnsayable?: boolean | undefined;
  /** CEL that reads `self`, and that some samples break. */
  rules?: string[];
}

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return random.pick(items) as Item;
}

export function among(usual: readonly Json[], edges: readonly Json[] = usual): Specimen["sample"] {
  return ({ random, daring }) => pick(random, random.chance(daring) ? edges : usual);
}

export function oddly(draw: Draw, oddity: Oddity, odd: Json, plain: Json): Json {
  draw.oddities.add(oddity);
  return draw.isTame ? plain : odd;
}

/** Now and then, one of `odd` in place of the sample. */
export function withOddity(sample: Specimen["sample"], oddity: Oddity, odd: readonly Json[]): Specimen["sample"] {
  return (draw) => {
    const plain = sample(draw);
    return draw.random.chance(draw.daring / 4) ? oddly(draw, oddity, pick(draw.random, odd), plain) : plain;
  };
}
