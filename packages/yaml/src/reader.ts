import { measure, unshare } from "./aliases.js";
import { MAX_ALIASED_VALUES, MAX_DEPTH, TOO_DEEP } from "./limits.js";
import { outline } from "./outline.js";
import { parse } from "./parser.js";
import { problemFrom } from "./parser-errors.js";
import type { Problem } from "./problem.js";
import { MAY_DIFFER, reconcile } from "./reconcile.js";
import { readSimple } from "./simple/collections.js";
import { type Source, skipBlank } from "./split.js";

export interface YamlDocument {
  source: Source;
  /** `null` if the document is empty, and `undefined` if it cannot be read. Of a repeated key, the last value. */
  value: unknown;
  problems: Problem[];
}

function unreadable(source: Source, problem: Problem): YamlDocument {
  return { source, value: undefined, problems: [problem] };
}

/** Most of the rest need nothing but the parser. Any doubt is left to the careful reading. */
function readWithParser(source: Source): YamlDocument | undefined {
  if (MAY_DIFFER.test(source.text)) return undefined;
  try {
    const values = parse(source.text);
    return values.length > 1 ? undefined : { source, value: values[0] ?? null, problems: [] };
  } catch {
    return undefined;
  }
}

/** Reads the documents of one text, which share one allowance for aliases. Bad input never makes it throw. */
export class DocumentReader {
  #allowance: number = MAX_ALIASED_VALUES;

  read(source: Source): YamlDocument {
    if (source.problem) return unreadable(source, source.problem);
    try {
      const value = readSimple(source.text);
      if (value !== undefined) return this.#withAliasesCopied({ source, value, problems: [] });
      return readWithParser(source) ?? this.#readCarefully(source);
    } catch (error) {
      return unreadable(source, problemFrom(error, source.text));
    }
  }

  #readCarefully(source: Source): YamlDocument {
    const [root, ...rest] = outline(source.text);
    const dropped = rest.find(({ value }) => value !== null);
    if (dropped) {
      const message = "kubectl drops whatever follows ... in a document; put --- before this";
      return unreadable(source, { code: "syntax", message, offset: dropped.start });
    }
    if (!root) return { source, value: null, problems: [] };
    const problems = reconcile(root, source);
    const fatal = problems.find(({ code }) => code !== "duplicate");
    if (fatal) return unreadable(source, fatal);
    return this.#withAliasesCopied({ source, value: root.value, problems });
  }

  #withAliasesCopied(document: YamlDocument): YamlDocument {
    const { source, value, problems } = document;
    if (!source.text.includes("&") || !source.text.includes("*")) return document;
    const excess = this.#chargeAliases(value, source.text);
    return excess ? unreadable(source, excess) : { source, value: unshare(value), problems };
  }

  #chargeAliases(value: unknown, text: string): Problem | undefined {
    const { values, depth } = measure(value);
    const offset = skipBlank(text, 0);
    if (depth === Infinity) return { code: "syntax", offset, message: "an alias is used inside its own anchor" };
    if (depth > MAX_DEPTH) return { code: "limit", offset, message: TOO_DEEP };
    const added = Math.max(0, values - text.length);
    if (added > this.#allowance) {
      return { code: "limit", offset, message: `aliases expand to more than ${MAX_ALIASED_VALUES} values` };
    }
    this.#allowance -= added;
    return undefined;
  }
}
