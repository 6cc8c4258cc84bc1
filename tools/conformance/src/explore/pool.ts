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

/** From the most specific to the least. The last lets a CRD's inlined types borrow from the built-in ones. */
function donorKeys(site: Site): string[] {
  return [site.field, site.shape.name, `${site.name} ${site.shape.type} ${site.isElement}`];
}

export class Pool {
  readonly #random: Random;
  readonly #examples = new Map<Site, Place[]>();
  readonly #grown = new Map<Site, Place[]>();
  readonly #donors = new Map<string, Json[]>();

  constructor(random: Random) {
    this.#random = random;
  }

  /** Examples are kept for good, since later objects drift towards the strange. */
  addExample(root: Site, manifest: JsonObject): void {
    this.#index(this.#examples, root, { manifest, path: [] }, Infinity);
  }

  /** Offers the object for edits at `site`, which is at the place's path, and below it. */
  add(site: Site, place: Place): void {
    this.#index(this.#grown, site, place, PLACES_PER_SITE);
  }

  /** Remembers `value` and its parts as values that suit their fields. */
  learn(root: Site, whole: Json): void {
    root.walk(whole, (site, _, value) => {
      if (value === null || value === "") return;
      for (const key of donorKeys(site)) {
        if (!this.#donors.get(key)?.includes(value)) this.#keep(this.#donors, key, value, VALUES_PER_KEY);
      }
    });
  }

  has(site: Site): boolean {
    return this.#examples.has(site) || this.#grown.has(site);
  }

  /** An accepted object that has a value at `site`. */
  place(site: Site): Place | undefined {
    return this.#random.first([
      [2, () => this.#random.pick(this.#examples.get(site) ?? [])],
      [3, () => this.#random.pick(this.#grown.get(site) ?? [])],
    ]);
  }

  /** A value that was accepted in this field or in one like it. */
  donor(site: Site): Json | undefined {
    const value = this.#random.first(
      donorKeys(site).map((key, rank) => [8 / 2 ** rank, () => this.#random.pick(this.#donors.get(key) ?? [])]),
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
    list[list.length < limit ? list.length : this.#random.below(limit)] = item;
    lists.set(key, list);
  }
}
