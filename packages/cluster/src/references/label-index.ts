import type { ILabelSelector } from "@kubekinds/apimachinery";
import { selects } from "@kubekinds/apimachinery/internal";
import { ownValue, type Wire } from "@kubekinds/runtime/internal";
import { addTo, ensure } from "../store/identity.js";
import type { Labels } from "./pod-groups.js";

export type Selector = Wire<ILabelSelector>;

/** Past this many combinations of values, a further `In` is tested on the candidates instead of being looked up. */
const MOST_COMBINATIONS = 64;
const SHORT_ROW = 16;

/** By key, the values that a selector allows. */
function allowedValues({ matchLabels, matchExpressions }: Selector): Map<string, readonly string[]> {
  const allowed = new Map(Object.entries(matchLabels ?? {}).map(([key, value]) => [key, [value] as readonly string[]]));
  let combinations = 1;
  for (const { key, operator, values } of matchExpressions ?? []) {
    if (operator !== "In" || !key || !values || allowed.has(key)) continue;
    if (combinations > 1 && combinations * values.length > MOST_COMBINATIONS) continue;
    combinations *= values.length;
    allowed.set(key, values);
  }
  return allowed;
}

/**
 * Finds labelled things by selector without trying them all. Selectors come in few shapes, so for each set of keys that
 * one asks for there is a table from the values to the things that have them.
 */
export class LabelIndex<Item extends { labels: Labels }> {
  readonly #all: Item[] = [];
  readonly #byKey: Map<string, Item[]> = new Map();
  readonly #tables: Map<string, Map<string, Item[]>> = new Map();
  readonly #firstMatches: Map<string, number> = new Map();

  /** Everything is added before the first search. */
  add(item: Item): void {
    this.#all.push(item);
    for (const key in item.labels) addTo(this.#byKey, key, item);
  }

  valuesOf(key: string): Set<string> {
    return new Set(this.#byKey.get(key)?.map(({ labels }) => String(labels[key])));
  }

  /** The first match that `accept` takes. */
  find(selector: Selector, accept: (item: Item) => boolean): Item | undefined {
    const allowed = allowedValues(selector);
    const keys = [...allowed.keys()].sort();
    const present = (selector.matchExpressions ?? []).flatMap(({ key, operator }) =>
      operator === "Exists" ? (key ?? "") : [],
    );
    const table = ensure(this.#tables, JSON.stringify([keys, present]), () => this.#tableOf(keys, present));
    let rows = [""];
    for (const key of keys) rows = rows.flatMap((row) => (allowed.get(key) ?? []).map((value) => `${row}${value}\n`));
    for (const row of rows) {
      const items = table.get(row) ?? [];
      for (let at = this.#firstMatch(selector, row, items); at < items.length; at++) {
        const item = items[at] as Item;
        if (selects(selector, item.labels) && accept(item)) return item;
      }
    }
  }

  /** Where to start in a row. In a long one, a selector that is repeated need not pass over the same items again. */
  #firstMatch(selector: Selector, row: string, items: readonly Item[]): number {
    if (items.length <= SHORT_ROW) return 0;
    return ensure(this.#firstMatches, row + JSON.stringify(selector), () => {
      const at = items.findIndex(({ labels }) => selects(selector, labels));
      return at === -1 ? items.length : at;
    });
  }

  #tableOf(keys: readonly string[], present: readonly string[]): Map<string, Item[]> {
    const required = [...keys, ...present];
    const lists = required.map((key) => this.#byKey.get(key) ?? []);
    const shortest = lists.reduce((best, list) => (list.length < best.length ? list : best), this.#all);
    const table = new Map<string, Item[]>();
    for (const item of shortest) {
      if (required.some((key) => ownValue(item.labels, key) === undefined)) continue;
      addTo(table, keys.map((key) => `${item.labels[key]}\n`).join(""), item);
    }
    return table;
  }
}
