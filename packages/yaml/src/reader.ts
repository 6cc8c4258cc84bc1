import { type Fields, isObject, ownValue, setOwn } from "@kubekinds/runtime/internal";
import { parse } from "./parser/collections.js";
import { Refusal } from "./parser/cursor.js";
import type { OutlineNode } from "./parser/nodes.js";
import { MAX_DEPTH, type Path, type Problem, TOO_DEEP } from "./problem.js";
import { type Source, skipBlank } from "./split.js";

/** The values that aliases may add to one text, beyond one for each character of the documents that hold them. */
const MAX_ALIASED_VALUES = 1_000_000;

/** A long string is cheap to share but not to check or write, so it counts as several values. */
const CHARACTERS_PER_VALUE = 64;

export interface YamlDocument {
  source: Source;
  /** `null` if the document is empty, and `undefined` if it cannot be read. Of a repeated key, the last value. */
  value: unknown;
  problems: Problem[];
}

interface Extent {
  values: number;
  depth: number;
}

function weight(value: unknown): number {
  return typeof value === "string" ? Math.floor(value.length / CHARACTERS_PER_VALUE) : 0;
}

/** What a value would come to if its aliases were copied. Visits each shared part once. */
function measure(value: unknown, known: Map<object, Extent> = new Map(), level: number = 0): Extent {
  if (typeof value !== "object" || value === null) return { values: 1 + weight(value), depth: 0 };
  const measured = known.get(value);
  if (measured) return measured;
  const extent = { values: 1, depth: 1 };
  if (level > MAX_DEPTH + 1) return extent;
  for (const [key, child] of Object.entries(value)) {
    const { values, depth } = measure(child, known, level + 1);
    extent.values += values + weight(key);
    extent.depth = Math.max(extent.depth, depth + 1);
  }
  known.set(value, extent);
  return extent;
}

/** Users change what they load, so each alias gets a copy. */
function unshare(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(unshare);
  if (!isObject(value)) return value;
  const copy = {};
  for (const key of Object.keys(value)) setOwn(copy, key, unshare(value[key]));
  return copy;
}

function isSame(first: unknown, second: unknown): boolean {
  if (typeof first !== "object" || typeof second !== "object" || !first || !second) return first === second;
  const entries = Object.entries(first);
  if (Array.isArray(first) !== Array.isArray(second) || entries.length !== Object.keys(second).length) return false;
  return entries.every(([key, value]) => isSame(value, ownValue(second as Fields, key)));
}

function findRepeatedKeys(node: OutlineNode | undefined, path: Path, problems: Problem[], limit: number): Problem[] {
  if (!node?.items && !node?.entries) return problems;
  for (const [index, item] of node.items?.entries() ?? []) findRepeatedKeys(item, [...path, index], problems, limit);
  const seen = new Map<string, unknown>();
  for (const { name, key, node: child, merges } of node.entries ?? []) {
    if (problems.length >= limit) break;
    const value = child?.value ?? null;
    if (!merges && seen.has(name)) {
      const isSameValue = isSame(seen.get(name), value);
      const harm = isSameValue ? " with the same value" : ", and kubectl would drop the earlier value";
      const message = `this key is repeated${harm}; remove one of them`;
      problems.push({ code: "duplicate", message, offset: key.start, path: [...path, name], isSameValue });
    }
    if (!merges) seen.set(name, value);
    findRepeatedKeys(child, [...path, name], problems, limit);
  }
  return problems;
}

/** Reads the documents of one text, which share one allowance for aliases. Bad input never makes it throw. */
export class DocumentReader {
  #allowance: number = MAX_ALIASED_VALUES;

  /** Repeated keys after the first `maxRepeats` are not reported. */
  read(source: Source, maxRepeats: number = Infinity): YamlDocument {
    if (source.problem) return { source, value: undefined, problems: [source.problem] };
    try {
      const { value, hasAliases, replaced } = parse(source, false);
      // What was overwritten counts too, because it is compared with what took its place.
      if (hasAliases) this.#chargeAliases([value, ...replaced], source.text);
      const problems = replaced.length > 0 ? findRepeatedKeys(parse(source, true).node, [], [], maxRepeats) : [];
      return { source, value: hasAliases ? unshare(value) : value, problems };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { source, value: undefined, problems: [error.problem] };
    }
  }

  #chargeAliases(roots: unknown[], text: string): void {
    const { values, depth } = measure(roots);
    const isTooDeep = depth - 1 > MAX_DEPTH;
    const added = Math.max(0, values - text.length);
    if (isTooDeep || added > this.#allowance) {
      const message = isTooDeep ? TOO_DEEP : `aliases expand to more than ${MAX_ALIASED_VALUES} values`;
      throw new Refusal({ code: "limit", offset: skipBlank(text, 0), message });
    }
    this.#allowance -= added;
  }
}
