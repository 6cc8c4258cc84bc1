// Strings and numbers near the edge of what a field takes.
import { descendants, type Json, type JsonObject } from "../json.js";
import type { Site } from "../schema/site.js";
import { hintsOf } from "./hints.js";
import { plausible, type Source } from "./plausible.js";
import type { Random } from "./random.js";
import { FAMILIES, INTEGER_LIMITS, LENGTH_LIMITS, NAMES, SMALL_INTEGERS } from "./vocabulary.js";

export interface Context extends Source {
  /** The object being edited, whose other values can be reused. */
  manifest: JsonObject;
}

const MAX_TEXT_LENGTH = 20_000;

export function around(random: Random, limits: readonly number[]): number | undefined {
  const limit = random.pick(limits);
  return limit === undefined ? undefined : limit + (random.pick([-1, 0, 0, 1, 1]) ?? 0);
}

export function nearMiss(random: Random, text: string): string {
  const mark = random.pick([..."-._/ :*%@=,0Aaé"]) ?? "";
  const at = random.below(text.length + 1);
  const edits = [
    text.toUpperCase(),
    text.toLowerCase(),
    `${text}x`,
    text + mark,
    mark + text,
    text.slice(0, at) + mark + text.slice(at),
    text.slice(0, at) + text.slice(at + 1),
    text.slice(0, at),
  ];
  return random.pick(edits.filter((edit) => edit !== text)) ?? mark;
}

/** A value from elsewhere in the object, which makes duplicates, collisions and references. */
function valueFromElsewhere({ random, manifest }: Context, site: Site, type: "string" | "number"): Json | undefined {
  const all = descendants(manifest).filter(([, value]) => typeof value === type);
  const ending = site.name.slice(-4).toLowerCase();
  const alike = all.filter(([path]) => String(path.at(-1)).toLowerCase().endsWith(ending));
  return random.pick(alike.length > 1 && random.chance(0.7) ? alike : all)?.[1];
}

function ofLength(random: Random, text: string, limits: readonly number[]): string | undefined {
  const length = around(random, limits);
  if (length === undefined || length < 0 || length > MAX_TEXT_LENGTH) return undefined;
  return text.slice(0, length).padEnd(length, random.chance(0.9) ? "a" : "é");
}

export function edgeText(context: Context, site: Site, current: Json | undefined): Json | undefined {
  const { random } = context;
  const { words, numbers, families } = hintsOf(site);
  const base = String(typeof current === "string" ? current : plausible(context, site));
  const isEnum = site.shape.schema.enum !== undefined;
  return random.first<Json>([
    [isEnum ? 40 : 4, () => plausible(context, site)],
    [8, () => random.pick(random.pick(families)?.values ?? [])],
    [4, () => nearMiss(random, base)],
    [3, () => random.pick(words)],
    [3, () => valueFromElsewhere(context, site, "string")],
    [isEnum ? 5 : 2, () => ""],
    [2, () => random.pick(NAMES.values)],
    [1, () => random.pick(random.pick(FAMILIES)?.values ?? [])],
    [1.5, () => ofLength(random, base, LENGTH_LIMITS)],
    [1.5, () => ofLength(random, base, numbers)],
  ]);
}

export function edgeNumber(context: Context, site: Site, current: Json | undefined): Json | undefined {
  const { random } = context;
  return random.first<Json>([
    [8, () => random.pick(SMALL_INTEGERS)],
    [5, () => around(random, INTEGER_LIMITS)],
    [5, () => around(random, hintsOf(site).numbers)],
    [2, () => (typeof current === "number" ? around(random, [current, -current, current * 2]) : undefined)],
    [2, () => valueFromElsewhere(context, site, "number")],
    [2, () => plausible(context, site)],
    [site.shape.type === "integer" ? 0.3 : 2, () => random.pick([0.5, 1.5, -0.1, 1e19, 1e30])],
  ]);
}
