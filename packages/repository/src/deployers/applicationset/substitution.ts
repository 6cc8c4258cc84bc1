// Puts a generator's parameters into texts, in either syntax, and keeps track of who is to blame for each result.
import type { Origin } from "../../documents/input-text.js";
import { NotBuilt } from "../deployer.js";
import { lineOfOrigin } from "../known-objects.js";
import type { SourceFiles } from "../source-files.js";
import { GoTemplates, type OnRead } from "./go-template/execute.js";
import { Superseded } from "./go-template/sprig.js";
import {
  type Dict,
  entriesOf,
  isCollection,
  isDict,
  isOfStrings,
  type Key,
  placeOf,
  print,
  put,
  TemplateError,
  type Value,
  type Written,
  writtenAt,
} from "./go-template/values.js";

/** The parameters that a text was made from. */
export type Reads = [value: Value, written: Written][];

export function refuse(reason: string, root: Value, ...path: Key[]): never {
  throw new NotBuilt("invalid", reason, placeOf(root, path));
}

/** Waits for all, so that the fault that is reported is the first in order, and not the quickest. */
export async function allInOrder<Result>(promises: Promise<Result>[]): Promise<Result[]> {
  const settled = await Promise.allSettled(promises);
  const faults = settled.flatMap((one) => (one.status === "rejected" ? [one.reason] : []));
  if (faults.length > 0) throw faults.find((fault) => !(fault instanceof Superseded)) ?? faults[0];
  return Promise.all(promises);
}

/** The parameter that is the whole of a text, or the only one in it that no name could hold. */
export function blamed(text: string, reads: Reads): Written | undefined {
  const parts = reads.map(([value, written]) => [print(value), written] as const);
  const whole = parts.find(([part]) => part === text);
  const odd = parts.filter(([part]) => /[^a-z\d.-]/.test(part) && text.includes(part) && !text.includes("\n"));
  return (whole ?? (new Set(odd.map(([part]) => part)).size === 1 ? odd[0] : undefined))?.[1];
}

/** The syntax without goTemplate. A tag that names no text is left as it is. */
function fastTemplate(text: string, parameters: Dict, onRead: OnRead): string {
  const hasTag = (line: string): boolean => line.includes("{{") && line.includes("}}", line.indexOf("{{") + 2);
  if (!text.split("\n").some(hasTag)) return text;
  return text.replace(/\{\{(.*?)(\}\}|$)/gs, (tag, inner: string, end, offset) => {
    if (!end) throw Object.assign(new TemplateError("{{ has no }}"), { offset });
    const name = inner.trim();
    const [value, written] = [parameters.get(name), writtenAt(parameters, name)];
    if (!name || typeof value !== "string") return tag;
    if (written) onRead(value, written);
    return value;
  });
}

export class Substitution {
  readonly isGo: boolean;
  readonly #go: GoTemplates;

  constructor(
    spec: Dict,
    private readonly sources: SourceFiles,
  ) {
    this.isGo = spec.get("goTemplate") === true;
    const options = entriesOf(this.isGo && spec.get("goTemplateOptions")).map(([index, option]) => {
      const reason = "the only option is missingkey, which is default, invalid, zero or error";
      return (
        /^missingkey=(default|invalid|zero|error)$/.exec(String(option))?.[1] ??
        refuse(reason, spec, "goTemplateOptions", index)
      );
    });
    this.#go = new GoTemplates(options.at(-1));
  }

  /** One of the lines of a text, if the text is written as a block. */
  lineIn(text: string, index: number, written: Written | undefined): Origin | undefined {
    const origin = written?.();
    if (!origin) return undefined;
    const { file, line } = lineOfOrigin(origin, this.sources);
    const isThere = this.sources.input(file).text.split("\n")[line + index]?.trim() === text.split("\n")[index]?.trim();
    return isThere ? { file: this.sources.nameOf(file), line: line + index + 1 } : origin;
  }

  /** @throws {NotBuilt} at the action that fails. */
  async text(text: string, parameters: Dict, written: Written | undefined, reads: Reads = []): Promise<string> {
    const onRead: OnRead = (...read) => reads.push(read);
    try {
      this.#go.charge(text);
      if (!text.includes("{{")) return text;
      if (this.isGo) return await this.#go.render(text, parameters, onRead);
      const result = fastTemplate(text, parameters, onRead);
      this.#go.charge(result);
      return result;
    } catch (error) {
      const fault =
        error instanceof RangeError ? new TemplateError("a template is too large or too deep", true) : error;
      if (!(fault instanceof TemplateError)) throw fault;
      const line = text.slice(0, fault.offset ?? 0).split("\n").length - 1;
      throw new NotBuilt(fault.isUnknown ? "unchecked" : "invalid", fault.message, this.lineIn(text, line, written));
    }
  }

  /** In every text and key of a collection, but those that `isKept` names by their path. Argo CD drops a map's nulls. */
  async deep<Collection extends Dict | Value[]>(
    collection: Collection,
    parameters: Dict,
    isKept?: (path: string) => boolean,
    path: string = "",
  ): Promise<Collection> {
    const result = (isDict(collection) ? new Map() : []) as Collection;
    for (const [key, item] of entriesOf(collection)) {
      if (item === null && isDict(collection)) continue;
      const [written, inner] = [writtenAt(collection, key), `${path}/${key}`];
      const reads: Reads = [];
      let value = item;
      if (typeof item === "string") value = await this.text(item, parameters, written, reads);
      else if (isCollection(item) && !isKept?.(inner)) value = await this.deep(item, parameters, isKept, inner);
      const name = typeof key === "string" ? await this.text(key, parameters, written) : key;
      put(result, name, value, (atKey) => (atKey ? undefined : blamed(print(value), reads)?.()) ?? written?.(atKey));
    }
    return result;
  }
}

/** With one key for each leaf, such as `a.0.b`, and its value as a text. */
export function flattened(collection: Value, flat: Dict = new Map(), prefix: string = ""): Dict {
  for (const [key, item] of entriesOf(collection)) {
    if (isDict(item) || (Array.isArray(item) && !isOfStrings(item))) flattened(item, flat, `${prefix}${key}.`);
    else put(flat, prefix + key, print(item), writtenAt(collection, key));
  }
  return flat;
}
