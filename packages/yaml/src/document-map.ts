import { parse } from "./parser/collections.js";
import { type Range, Refusal } from "./parser/cursor.js";
import { type Entry, mergedMappings, type OutlineNode } from "./parser/nodes.js";
import type { Path } from "./problem.js";
import { type Source, skipBlank } from "./split.js";

/** Both counted from 1, in the whole text. */
export interface Position {
  line: number;
  column: number;
}

export interface Located {
  /** The key, if the last segment that was found is one. */
  key: Range | undefined;
  /** The value, if it is a scalar with text of its own. */
  scalar: (Range & { value: unknown }) | undefined;
  /** Where the key or the item starts. */
  start: number;
  /** Whether the whole path was found. If not, the rest describes its nearest ancestor. */
  exact: boolean;
}

/** The line of a document's first key, found without parsing. */
export function startLine({ text, line }: Source): number {
  return line + text.slice(0, skipBlank(text, 0)).split("\n").length - 1;
}

/** Each from its `#` to the end of its line. In a document that cannot be read, every `#` may start one. */
export function findComments(source: Source): Range[] {
  if (!source.text.includes("#")) return [];
  try {
    return parse(source, true).comments ?? [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return Array.from(source.text.matchAll(/#.*/g), ({ 0: { length }, index }) => ({
      start: index,
      end: index + length,
    }));
  }
}

export function countComments(source: Source): number {
  return findComments(source).length;
}

/** The entries whose values count: no later key or merge replaces them. */
function entriesByName(entries: Entry[]): Map<string, Entry> {
  const byName = new Map<string, Entry>();
  for (const entry of entries) {
    if (!entry.merges) byName.set(entry.name, entry);
    else for (const name of mergedMappings(entry.node?.value).flatMap(Object.keys)) byName.delete(name);
  }
  return byName;
}

/** Finds paths and offsets in one document. It parses the text again, so make one only when there is a need. */
export class DocumentMap {
  readonly source: Source;
  readonly lineStarts: number[] = [0];
  #root: OutlineNode | undefined;
  readonly #keys: Map<Entry[], Map<string, Entry>> = new Map();

  constructor(source: Source) {
    this.source = source;
    const { text } = source;
    for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", end + 1)) this.lineStarts.push(end + 1);
  }

  /** Only for a document that could be read. */
  get root(): OutlineNode | undefined {
    this.#root ??= parse(this.source, true).node;
    return this.#root;
  }

  position(offset: number): Position {
    // The parser reports an unexpected end just past the text, which may be the next document's first line.
    const inside = Math.max(0, Math.min(offset, this.source.text.length - 1));
    let low = 0;
    for (let high = this.lineStarts.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if ((this.lineStarts[middle] ?? 0) <= inside) low = middle;
      else high = middle;
    }
    const column = inside - (this.lineStarts[low] ?? 0) + (low === 0 ? this.source.column : 1);
    return { line: this.source.line + low, column };
  }

  /** A path that leads into an alias or a merge ends there. */
  locate(path: Readonly<Path>): Located {
    let node = this.root;
    let key: OutlineNode | undefined;
    let start = node?.start ?? 0;
    for (const segment of path) {
      const entry = node?.entries && this.#entry(node.entries, String(segment));
      const item = typeof segment === "number" ? node?.items?.[segment] : undefined;
      const next = entry?.key ?? item;
      if (!next) return { key, scalar: undefined, start, exact: false };
      [key, node, start] = [entry?.key, entry ? entry.node : item, next.start];
    }
    const scalar = node && !node.entries && !node.items && node.start < node.end ? node : undefined;
    return { key, scalar, start, exact: true };
  }

  #entry(entries: Entry[], name: string): Entry | undefined {
    const byName = this.#keys.get(entries) ?? entriesByName(entries);
    this.#keys.set(entries, byName);
    return byName.get(name);
  }
}
