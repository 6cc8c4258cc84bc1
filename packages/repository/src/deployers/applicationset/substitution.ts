// Puts a generator's parameters into texts, in either syntax, and keeps track of who is to blame for each result.
import { NotBuilt } from "../deployer.js";
import { TemplateError } from "../go-template/template-error.js";
import type { SourceFiles } from "../source-files.js";
import { GoTemplates, type Rendering } from "./go-template/execute.js";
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
  type Value,
  type Written,
  writtenAt,
} from "./go-template/values.js";
import { placeInTemplate, RenderedText } from "./rendered-text.js";

export function refuse(reason: string, root: Value, ...path: Key[]): never {
  throw new NotBuilt("invalid", reason, placeOf(root, path));
}

/** Waits for all, so that the fault that is reported is the first in order, and not the quickest. A sure one goes first. */
export async function allInOrder<Result>(promises: Promise<Result>[]): Promise<Result[]> {
  const settled = await Promise.allSettled(promises);
  const faults = settled.flatMap((one) => (one.status === "rejected" ? [one.reason] : []));
  const own = faults.filter((fault) => !(fault instanceof Superseded));
  if (faults.length > 0) throw own.find(({ verdict }) => verdict !== "unchecked") ?? own[0] ?? faults[0];
  return Promise.all(promises);
}

/** The syntax without goTemplate. A tag that names no text is left as it is. */
function fastTemplate(text: string, parameters: Dict, limits: GoTemplates): Rendering {
  const { pieces, reads }: Rendering = { pieces: [], reads: [] };
  const add = (piece: string, offset: number, isLiteral: boolean): void => {
    limits.chargeOutput(piece);
    pieces.push({ text: piece, offset, isLiteral, readCount: reads.length });
  };
  const hasTag = (line: string): boolean => line.includes("{{") && line.includes("}}", line.indexOf("{{") + 2);
  const tags = text.split("\n").some(hasTag) ? text.matchAll(/\{\{(.*?)(\}\}|$)/gs) : [];
  let position = 0;
  for (const { 0: tag, 1: inner = "", 2: end, index: offset } of tags) {
    if (!end) throw Object.assign(new TemplateError("{{ has no }}"), { offset });
    const name = inner.trim();
    const value = parameters.get(name);
    if (!name || typeof value !== "string") continue;
    add(text.slice(position, offset), position, true);
    reads.push([value, writtenAt(parameters, name)]);
    add(value, offset, false);
    position = offset + tag.length;
  }
  add(text.slice(position), position, true);
  return { pieces, reads };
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

  /** @throws {NotBuilt} at the action that fails. */
  async text(text: string, parameters: Dict, written: Written | undefined): Promise<RenderedText> {
    const template = { text, written, sources: this.sources };
    try {
      this.#go.charge(text);
      const isGo = this.isGo && text.includes("{{");
      const rendering = isGo ? await this.#go.render(text, parameters) : fastTemplate(text, parameters, this.#go);
      return new RenderedText(template, rendering);
    } catch (error) {
      const fault =
        error instanceof RangeError ? new TemplateError("a template is too large or too deep", true) : error;
      if (!(fault instanceof TemplateError)) throw fault;
      const place = placeInTemplate(template, fault.offset ?? 0);
      throw new NotBuilt(fault.isUnknown ? "unchecked" : "invalid", fault.message, place);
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
      const rendered = typeof item === "string" ? await this.text(item, parameters, written) : undefined;
      const isDeep = isCollection(item) && !isKept?.(inner);
      const value = isDeep ? await this.deep(item, parameters, isKept, inner) : (rendered?.text ?? item);
      const name = typeof key === "string" ? (await this.text(key, parameters, written)).text : key;
      // A text that nothing was put into needs no record of its rendering.
      put(result, name, value, rendered && value !== item ? (atKey) => rendered.origin(atKey) : written);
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
