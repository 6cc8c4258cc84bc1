// The value that an edit puts in a field, given what is there now.
import { descendants, isObject, type Json, type JsonObject, type Path, serialize, withValue } from "../json.js";
import type { Site } from "../schema/site.js";
import { hintsOf } from "./hints.js";
import { keyFamily, plausible, plausibleKey } from "./plausible.js";
import { around, type Context, edgeNumber, edgeText, nearMiss } from "./scalars.js";
import { ANNOTATIONS, COUNT_LIMITS, NAMES } from "./vocabulary.js";

const OF_EVERY_TYPE: Json[] = ["text", "1", "true", "", 1, 0, 1.5, true, false, [], ["text"], [{}], {}, { a: "b" }];
const MAX_COUNT = 1100;
const MAX_REPEATED_SIZE = 60_000;

/** A copy that differs where list entries usually have to. */
function numbered(item: Json, index: number): Json {
  if (typeof item === "number") return item + index;
  if (typeof item === "string") {
    const isAddress = /^[\d.]+$/.test(item);
    return isAddress ? item.replace(/\d+\.\d+$/, `${index >> 8}.${index & 255}`) : `${item}${index}`;
  }
  if (!isObject(item)) return item;
  const identifying = Object.keys(item).filter((key) => /^(name|key|ip|path|mountPath)$|port$/i.test(key));
  return { ...item, ...Object.fromEntries(identifying.map((key) => [key, numbered(item[key] ?? null, index)])) };
}

function manyOf({ random }: Context, site: Site, item: Json): number[] | undefined {
  const { numbers } = hintsOf(site);
  const count = around(random, numbers.length > 0 && random.chance(0.7) ? numbers : COUNT_LIMITS) ?? 0;
  const fits = count > 0 && count <= MAX_COUNT && count * serialize(item).length <= MAX_REPEATED_SIZE;
  return fits ? Array.from({ length: count }, (_, index) => index) : undefined;
}

function edgeArray(context: Context, site: Site, element: Site, items: Json[]): Json | undefined {
  const { random } = context;
  const item = random.pick(items) ?? plausible(context, element);
  return random.first<Json>([
    [2, () => []],
    [3, () => [...items, item]],
    [2, () => [...items, numbered(item, 1)]],
    [2, () => [...items, edgeValue(context, element, item)]],
    [3, () => [...items, plausible(context, element)]],
    [2, () => plausible(context, site)],
    [1, () => (items.length > 1 ? items.toReversed() : undefined)],
    [2, () => manyOf(context, site, item)?.map((index) => numbered(item, index))],
  ]);
}

export function edgeKey(context: Context, map: Site): string {
  const { random, pool } = context;
  const key = random.first([
    [5, () => random.pick(keyFamily(map).values)],
    [2, () => plausibleKey(context, map)],
    [2, () => random.pick(Object.keys(pool.sample(map) ?? {}))],
    [1, () => random.pick(NAMES.values)],
    [/annotations|labels|nodeSelector/.test(map.name) ? 4 : 0, () => random.pick(ANNOTATIONS)],
  ]);
  return key ?? "";
}

function edgeMap(context: Context, site: Site, element: Site, map: JsonObject): Json | undefined {
  const { random } = context;
  const key = random.pick(Object.keys(map)) ?? plausibleKey(context, site);
  const value = map[key] ?? plausible(context, element);
  const many = (): Json | undefined => {
    const entries = manyOf(context, site, value)?.map((index) => [`${key}${index}`, value]);
    return entries && Object.fromEntries(entries);
  };
  return random.first<Json>([
    [2, () => ({})],
    [6, () => ({ ...map, [edgeKey(context, site)]: value })],
    [2, () => ({ ...withValue(map, [key], undefined), [nearMiss(random, key)]: value })],
    [1, () => ({ ...map, [random.chance(0.1) ? "" : key]: value })],
    [3, () => plausible(context, site)],
    [1, many],
  ]);
}

function edgeObject(context: Context, site: Site, object: JsonObject): Json | undefined {
  const { random } = context;
  const [key, child] = random.pick([...site.properties]) ?? [];
  if (key === undefined || !child) return {};
  return random.first<Json>([
    [3, () => ({})],
    [5, () => plausible(context, site)],
    [2, () => ({ ...object, [key]: edgeValue(context, child, object[key]) })],
    [1, () => ({ [key]: plausible(context, child) })],
    [2, () => ({ ...(plausible(context, site) as JsonObject), ...object })],
    [0.7, () => ({ ...object, [nearMiss(random, key)]: object[key] ?? "text" })],
  ]);
}

/** For a field with no schema, where only the value there now suggests what is expected. */
function edgeJson(context: Context, site: Site, current: Json): Json | undefined {
  const { random } = context;
  const [path, part] = random.pick<[Path, Json]>([[[], current], ...descendants(current)]) ?? [[], current];
  const value = random.first<Json>([
    [3, () => random.pick([...OF_EVERY_TYPE, null])],
    [2, () => plausible(context, site)],
    [4, () => (typeof part === "string" ? edgeText(context, site, part) : undefined)],
    [4, () => (typeof part === "number" ? edgeNumber(context, site, part) : undefined)],
    [4, () => (isObject(part) ? withValue(part, [random.pick(Object.keys(part)) ?? ""], undefined) : undefined)],
    [2, () => (isObject(part) ? { ...part, extra: "text" } : undefined)],
    [4, () => (Array.isArray(part) ? [...part, ...part] : undefined)],
  ]);
  return withValue(current, path, value);
}

function ofRightType(context: Context, site: Site, current: Json | undefined): Json | undefined {
  const { element } = site;
  const { type } = site.shape;
  if (type === "array" && element) return edgeArray(context, site, element, Array.isArray(current) ? current : []);
  if (type === "map" && element) return edgeMap(context, site, element, isObject(current) ? current : {});
  if (type === "object") return edgeObject(context, site, isObject(current) ? current : {});
  if (type === "boolean") return typeof current === "boolean" ? !current : context.random.chance(0.7);
  if (type === "integer" || type === "number") return edgeNumber(context, site, current);
  if (type === "any") return edgeJson(context, site, current ?? plausible(context, site));
  const numberShare = type === "string" ? 0 : type === "quantity" ? 0.2 : 0.5;
  return (context.random.chance(numberShare) ? edgeNumber : edgeText)(context, site, current);
}

export function edgeValue(context: Context, site: Site, current: Json | undefined): Json {
  const { random } = context;
  if (random.chance(0.04)) return null;
  return (random.chance(0.04) ? random.pick(OF_EVERY_TYPE) : ofRightType(context, site, current)) ?? null;
}
