// Follows the server's complaint towards an object that it accepts, keeping the edit. This is how the pool comes to
// hold values that are valid only together: a `type` and its member, or a volume source and its required fields.

import { blamedPath, isPrefix } from "../compare/causes.js";
import type { Judgement } from "../compare/judge.js";
import { isObject, type Json, type JsonObject, type Path, valueAt, withValue } from "../json.js";
import type { Site } from "../schema/site.js";
import { plausible, type Source } from "./plausible.js";

/** The server's paths skip some indexes and misspell some names, so this goes as far as the schema agrees. */
function resolve(root: Site, blamed: Path, edited: Path): [Site, Path] {
  let site = root;
  const path: Path = [];
  for (const segment of blamed) {
    if (site.shape.type === "array" && site.element && typeof segment === "string") {
      const index = edited[path.length];
      path.push(typeof index === "number" ? index : 0);
      site = site.element;
    }
    const key =
      [...site.properties.keys()].find((name) => name.toLowerCase() === `${segment}`.toLowerCase()) ?? segment;
    const child = site.child(key);
    if (!child) break;
    path.push(key);
    site = child;
  }
  return [site, path];
}

/** Adds or drops one property, by preference one that the message names. */
function withPropertyToggled(
  source: Source,
  site: Site,
  object: JsonObject,
  message: string,
  keep: unknown,
): Json | undefined {
  const { random } = source;
  const wantsMore = /Required|must (specify|have|be set)|at least/.test(message) ? 0.9 : 0.3;
  const adding = random.chance(wantsMore);
  const keys = [...site.properties.keys()].filter((key) => key !== keep && key in object !== adding);
  const named = keys.filter((key) => message.toLowerCase().includes(key.toLowerCase()));
  const key = random.pick(named.length > 0 ? named : keys);
  const child = key === undefined ? undefined : site.child(key);
  return key && child ? withValue(object, [key], adding ? plausible(source, child) : undefined) : undefined;
}

export function repair(
  source: Source,
  root: Site,
  { manifest, server }: Judgement,
  edited: Path,
): JsonObject | undefined {
  const { random } = source;
  // The server's order follows Go's maps, which differs from run to run.
  const cause = random.pick(server.causes.toSorted((a, b) => (a.field + a.message < b.field + b.message ? -1 : 1)));
  if (!cause) return undefined;
  let [site, path] = resolve(root, blamedPath(manifest, cause.field), edited);
  const forbidden = /^Forbidden|may not be (set|specified)|must not be (set|specified)/.test(cause.message);
  if (forbidden && !isPrefix(path, edited)) return withValue(manifest, path, undefined);
  if (forbidden && site.parent) [site, path] = [site.parent, path.slice(0, -1)];

  const current = valueAt(manifest, path);
  const offered = /supported values: (.*)/.exec(cause.message)?.[1]?.match(/(?<=^"|, ")[^"]*/g) ?? [];
  const keep = isPrefix(path, edited) ? edited[path.length] : undefined;
  let value: Json | undefined;
  if (isObject(current) && site.shape.type === "object")
    value = withPropertyToggled(source, site, current, cause.message, keep);
  else if (site.shape.type === "string" && offered.length > 0) value = random.pick(offered);
  else if (path.length > 0) value = plausible(source, site);
  return value === undefined ? undefined : withValue(manifest, path, value);
}
