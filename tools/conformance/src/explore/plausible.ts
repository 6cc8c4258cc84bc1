// Values that the server is likely to accept.
import type { Json, JsonObject } from "../json.js";
import type { Site } from "../schema/site.js";
import { hintsOf } from "./hints.js";
import type { Pool } from "./pool.js";
import type { Random } from "./random.js";
import { type Family, KEYS, NAMES, RESOURCES } from "./vocabulary.js";

export interface Source {
  random: Random;
  pool: Pool;
}

const MAX_DEPTH = 8;

function usual(random: Random, family: Family | undefined): string | undefined {
  return family?.values[random.below(family.usual)];
}

export function keyFamily(map: Site): Family {
  return map.element?.shape.type === "quantity" || RESOURCES.names.test(map.name) ? RESOURCES : KEYS;
}

export function plausibleKey({ random }: Source, map: Site): string {
  return usual(random, keyFamily(map)) ?? "";
}

function plausibleText({ random }: Source, site: Site): string {
  const { words, families } = hintsOf(site);
  return (
    random.first([
      [6, () => usual(random, families[0])],
      [/type|policy|mode|operator|effect|action|scope|status/i.test(site.name) ? 20 : 1, () => random.pick(words)],
      [1, () => usual(random, NAMES)],
    ]) ?? ""
  );
}

function plausibleObject(source: Source, site: Site, depth: number): JsonObject {
  const required = site.shape.schema.required ?? [];
  const optionalShare = depth > 2 ? 0 : Math.min(0.4, 1.5 / site.properties.size);
  const chosen = [...site.properties].filter(([key]) => required.includes(key) || source.random.chance(optionalShare));
  return Object.fromEntries(chosen.map(([key, child]) => [key, plausible(source, child, depth + 1)]));
}

export function plausible(source: Source, site: Site, depth = 0): Json {
  const { random, pool } = source;
  const { type, schema } = site.shape;
  if (schema.enum) return random.pick(schema.enum) ?? null;
  const sample = random.chance(depth === 0 ? 0.75 : 0.9) ? pool.sample(site) : undefined;
  if (sample !== undefined) return sample;
  if (schema.default && random.chance(0.5)) return schema.default;
  const element = (): Json => (site.element && depth < MAX_DEPTH ? plausible(source, site.element, depth + 1) : null);
  switch (type) {
    case "object":
      return depth < MAX_DEPTH ? plausibleObject(source, site, depth) : {};
    case "array":
      return Array.from({ length: Number(schema.minItems) || 1 }, element);
    case "map":
      return { [plausibleKey(source, site)]: element() };
    case "boolean":
      return random.chance(0.5);
    case "integer":
    case "number":
      return random.pick([schema.minimum ?? 1, schema.maximum ?? 2, ...hintsOf(site).numbers]) ?? 1;
    case "int-or-string":
      return random.chance(0.5) ? 1 : plausibleText(source, site);
    case "any":
      return random.pick<Json>([{}, { size: 1 }, "text", 1]) ?? null;
    default:
      return plausibleText(source, site);
  }
}
