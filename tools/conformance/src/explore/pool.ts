// What the server has accepted. Each case is one edit away from an object here, so that no fault hides behind another.
import { type Json, type JsonObject, type Path, valueAt } from "../json.js";
import type { Site } from "../schema/site.js";
import type { Random } from "./random.js";

export interface Place {
  manifest: JsonObject;
  path: Path;
}

const PLACES_PER_SITE = 12;
const VALUES_PER_KEY = 24;

/** The keys under which a site's accepted values are kept, from the most specific to the least. The last lets a CRD's inlined types borrow from the built-in ones. */
function sampleKeys(site: Site): string[] {
  return [site.field, site.shape.name, `${site.name} ${site.shape.type} ${site.isElement}`];
}

export class Pool {
  readonly #examples = new Map<Site, Place[]>();
  readonly #edited = new Map<Site, Place[]>();
  readonly #samples: Map<string, Json[]>;

  /** With `teacher`, it shares the values that another pool has learnt, and chooses among them by its own `random`. */
  constructor(
    private readonly random: Random,
    teacher?: Pool,
  ) {
    this.#samples = teacher ? teacher.#samples : new Map();
  }

  /** Examples are never evicted, because objects that have been edited many times are less and less realistic. */
  addExample(root: Site, manifest: JsonObject): void {
    this.#index(this.#examples, root, { manifest, path: [] }, Infinity);
  }

  /** Makes the object available for edits at `site` and below it. The place's path leads to `site`. */
  add(site: Site, place: Place): void {
    this.#index(this.#edited, site, place, PLACES_PER_SITE);
  }

  /** Remembers `value` and its parts as values that suit their fields. */
  learn(root: Site, whole: Json): void {
    root.walk(whole, (site, _, value) => {
      if (value === null || value === "") return;
      for (const key of sampleKeys(site)) {
        if (!this.#samples.get(key)?.includes(value)) this.#keep(this.#samples, key, value, VALUES_PER_KEY);
      }
    });
  }

  has(site: Site): boolean {
    return this.#examples.has(site) || this.#edited.has(site);
  }

  /** An accepted object that has a value at `site`. */
  place(site: Site): Place | undefined {
    return this.random.first([
      [2, () => this.random.pick(this.#examples.get(site) ?? [])],
      [3, () => this.random.pick(this.#edited.get(site) ?? [])],
    ]);
  }

  /** A value that was accepted in this field or in one like it. */
  sample(site: Site): Json | undefined {
    const value = this.random.first(
      sampleKeys(site).map((key, rank) => [8 / 2 ** rank, () => this.random.pick(this.#samples.get(key) ?? [])]),
    );
    return value === undefined ? undefined : site.prune(value);
  }

  #index(places: Map<Site, Place[]>, top: Site, { manifest, path: start }: Place, limit: number): void {
    top.walk(valueAt(manifest, start) ?? null, (site, path, value) => {
      if (value === null) return;
      for (const key of new Set([site, site.original]))
        this.#keep(places, key, { manifest, path: [...start, ...path] }, limit);
    });
  }

  #keep<K, V>(lists: Map<K, V[]>, key: K, item: V, limit: number): void {
    const list = lists.get(key) ?? [];
    list[list.length < limit ? list.length : this.random.below(limit)] = item;
    lists.set(key, list);
  }
}
