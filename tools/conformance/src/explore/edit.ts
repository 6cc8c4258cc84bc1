// Makes a case: one accepted object, with one edit aimed at one site.
import { isPrefix } from "../compare/causes.js";
import { isObject, type Json, type JsonObject, type Path, valueAt, withValue } from "../json.js";
import type { Site } from "../schema/site.js";
import { edgeKey, edgeValue } from "./edge-values.js";
import { plausible, plausibleKey, type Source } from "./plausible.js";
import type { Place } from "./pool.js";

export interface Edit extends Place {
  /** The site edited: the one aimed at or, if no accepted object gets that deep yet, an ancestor. */
  site: Site;
  /** The accepted object that was edited. */
  original: JsonObject;
}

/** With another value in one of these, a manifest is that of another object. */
const IDENTITY: unknown[] = ["apiVersion", "kind", "name", "namespace", undefined];

/** Where a new value for `site` would go, in an accepted object that has its parent. */
function emptyPlace(source: Source, site: Site): Place | undefined {
  const place = site.parent && source.pool.place(site.parent);
  if (!place || !site.parent) return undefined;
  const { manifest, path } = place;
  if (!site.isElement) return { manifest, path: [...path, site.name] };
  const siblings = valueAt(manifest, path);
  const segment = Array.isArray(siblings) ? siblings.length : edgeKey({ ...source, manifest }, site.parent);
  return { manifest, path: [...path, segment] };
}

/** Many objects are unions, where a new member is valid only once the old one is gone. */
function withoutAlternatives(manifest: JsonObject, path: Path, site: Site): JsonObject {
  const parentPath = path.slice(0, -1);
  const parent = valueAt(manifest, parentPath);
  if (!isObject(parent) || site.isElement || parentPath.length === 0) return manifest;
  const required = site.parent?.shape.schema.required ?? [];
  const isAlternative = (key: string): boolean =>
    key !== "name" && !required.includes(key) && site.parent?.child(key)?.shape.type === site.shape.type;
  return withValue(
    manifest,
    parentPath,
    Object.fromEntries(Object.entries(parent).filter(([key]) => !isAlternative(key))),
  );
}

/** A plausible value for the first site, with one for the second site inside it, and so on. */
function plausibleChain(source: Source, [site, ...deeper]: Site[]): Json {
  if (!site) return null;
  const value = plausible(source, site);
  const [next] = deeper;
  if (!next) return value;
  const elementStep = site.shape.type === "array" ? 0 : plausibleKey(source, site);
  return withValue(value, [next.isElement ? elementStep : next.name], plausibleChain(source, deeper));
}

/** Another edit of `original`: at or just below one of the places that it has, usually to a valid value. */
export function editWithin(source: Source, root: Site, original: JsonObject, near: Path): Edit | undefined {
  const { random } = source;
  const places: [Site, Path][] = [];
  root.walk(original, (site, path, value) => {
    if (path.length > 0) places.push([site, path]);
    if (Array.isArray(value) && site.element) places.push([site.element, [...path, value.length]]);
    const absent = isObject(value) ? [...site.properties].filter(([key]) => !(key in value)) : [];
    for (const [key, child] of absent) if (random.chance(3 / absent.length)) places.push([child, [...path, key]]);
  });
  const editable = places.filter(([, [first, second]]) => !IDENTITY.includes(first === "metadata" ? second : first));
  const nearby = editable.filter(([, path]) => isPrefix(near.slice(0, -1), path));
  const [site, path] = random.pick(nearby.length > 0 && random.chance(0.5) ? nearby : editable) ?? [];
  if (!site || !path) return undefined;
  const current = valueAt(original, path);
  const value = random.first<Json | undefined>([
    [6, () => plausible(source, site)],
    [2, () => edgeValue({ ...source, manifest: original }, site, current)],
    [1, () => (Array.isArray(current) && current.length > 1 ? current.toReversed() : undefined)],
  ]);
  const isRemoved = current !== undefined && random.chance(0.25);
  return { site, path, original, manifest: withValue(original, path, isRemoved ? undefined : value) };
}

export function edit(source: Source, target: Site): Edit | undefined {
  const { random, pool } = source;
  const ancestry = [target, ...target.ancestors()];
  const site = ancestry.find(({ parent }) => parent && pool.has(parent));
  if (!site) return undefined;
  const place = (random.chance(0.65) ? pool.place(site) : undefined) ?? emptyPlace(source, site);
  if (!place) return undefined;
  const { path, manifest: original } = place;
  const current = valueAt(place.manifest, path);
  if (current !== undefined && random.chance(0.15)) {
    return { site, path, original, manifest: withValue(place.manifest, path, undefined) };
  }
  const isNew = current === undefined;
  const manifest = isNew && random.chance(0.25) ? withoutAlternatives(place.manifest, path, site) : place.manifest;
  const aimsAtValid = site !== target || random.chance(pool.has(site) ? (isNew ? 0.3 : 0) : 0.6);
  const descent = random.chance(0.7) ? ancestry.slice(0, ancestry.indexOf(site) + 1).reverse() : [site];
  const value = aimsAtValid ? plausibleChain(source, descent) : edgeValue({ ...source, manifest }, site, current);
  return { site, path, original, manifest: withValue(manifest, path, value) };
}
