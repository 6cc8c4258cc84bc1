// The grammar of a document. It is that of go-yaml 2, which kubectl reads with, and differs from YAML's specification
// in many corners. `parent` is the column of the nearest key or dash outside brackets, and -1 at the top.
import { MAX_DEPTH, TOO_DEEP } from "../problem.js";
import type { Source } from "../split.js";
import { COLON, DASH, isJson, QUESTION_MARK } from "./cursor.js";
import { type Entry, Nodes, type OutlineNode, type Properties } from "./nodes.js";
import { takeBlockScalar, takePlain, takeQuoted } from "./scalars.js";

/** From the start of a key to its colon. */
const MAX_KEY_LENGTH = 1024;
const MISPLACED = 'bad indentation, or a value that needs quotes (such as one with ": ")';

class Parser extends Nodes {
  value: unknown;
  #depth: number = 0;

  /** `outer` came on an earlier line, so if a key is next, it belongs to the whole mapping. */
  block(parent: number, isValue: boolean, outer?: Properties): unknown {
    const { column, offset: start, mayStartBlock } = this;
    const isItem = this.isAt(DASH);
    // A key's list need not be indented, nor the header of a block scalar.
    const isInside =
      column > parent || (column === parent && column !== -1 && (isItem ? isValue : this.#isAtBlockScalar()));
    if (!isInside) return this.empty(outer);
    if (isItem || this.isAt(QUESTION_MARK)) {
      if (!mayStartBlock)
        this.refuse("a list or an explicit key cannot start here; move it to the next line, or quote it");
      return isItem ? this.#sequence(column, outer) : this.#mapping(start, column, undefined, outer);
    }
    const own = this.takeProperties();
    if (own && this.mayStartBlock) return this.block(parent, isValue, this.join(outer, own));
    const value = this.#content(parent, own, outer);
    return mayStartBlock && this.#endsKey(start) ? this.#mapping(start, column, value, outer) : value;
  }

  #isAtBlockScalar(): boolean {
    return this.flowLevel === 0 && (this.text[this.offset] === "|" || this.text[this.offset] === ">");
  }

  /** Whether a colon is here that makes a key of the node at `start`. */
  #endsKey(start: number): boolean {
    if (!this.isAt(COLON)) return false;
    if (this.lineStart <= start && this.offset - start <= MAX_KEY_LENGTH) return true;
    if (this.flowLevel > 0)
      this.refuseUnlessJson("a key and its colon must be on one line; is a comma missing?", this.offset);
    return this.flowLevel > 0;
  }

  /** Any node but a list or a mapping that has no brackets. */
  #content(parent: number, own: Properties | undefined, outer?: Properties): unknown {
    const start = this.offset;
    const mark = this.text[start] ?? "";
    if (mark === "[" || mark === "{") return this.#flow(parent, this.join(outer, own));
    if (mark === "*") {
      const value = this.takeAlias();
      if (own || (outer && !this.#endsKey(start))) this.refuse("an alias cannot have an anchor or a tag", start);
      return this.finish(start, value);
    }
    const isQuoted = mark === '"' || mark === "'";
    const isPlain = !isQuoted && (this.isAtLetter() || this.#isAtPlain(mark));
    let text: string;
    if (isPlain) text = takePlain(this, parent);
    else if (isQuoted) text = takeQuoted(this);
    else if (this.#isAtBlockScalar()) text = takeBlockScalar(this, parent);
    else
      return own ? this.empty(own) : this.#refuseHere(`an unquoted value cannot start with this character; quote it`);
    if (!isPlain) this.literalEnd = this.end;
    const properties = outer && !this.#endsKey(start) ? this.join(outer, own) : own;
    return this.finish(start, this.resolve(text, isPlain, start, properties?.tag), properties);
  }

  #isAtPlain(mark: string): boolean {
    if (this.column === -1 || ",]}|>%@`".includes(mark)) return false;
    return !this.isAt(DASH) && !this.isAt(COLON) && !this.isAt(QUESTION_MARK);
  }

  #refuseHere(message: string): never {
    return this.refuse(this.column === -1 ? "the document ends before a closing bracket" : message);
  }

  #enter(): void {
    if (++this.#depth > MAX_DEPTH) this.refuse(TOO_DEEP, this.offset, "limit");
  }

  /** After a value, whether the next line is as far indented as its key or dash. */
  #continues(column: number): boolean {
    if (this.column > column || !this.mayStartBlock) this.refuse(MISPLACED);
    return this.column === column;
  }

  #sequence(column: number, properties: Properties | undefined): unknown[] {
    const start = this.offset;
    const values: unknown[] = [];
    const items: OutlineNode[] | undefined = this.comments && [];
    this.#enter();
    do {
      this.next(this.offset + 1, true);
      values.push(this.block(column, false));
      items?.push(this.node as OutlineNode);
    } while (this.#continues(column) && this.isAt(DASH));
    this.#depth--;
    return this.finish(start, values, properties, undefined, items);
  }

  /** `firstKey` has been read, unless it is explicit. */
  #mapping(start: number, column: number, firstKey: unknown, properties: Properties | undefined): object {
    const mapping = {};
    const entries: Entry[] | undefined = this.comments && [];
    this.#enter();
    for (let key = firstKey; key !== undefined || this.#continues(column); key = undefined) {
      const isExplicit = key === undefined && this.isAt(QUESTION_MARK);
      if (isExplicit) {
        this.next(this.offset + 1, true);
        key = this.block(column, true);
      } else if (key === undefined) key = this.#implicitKey(column);
      const hasValue = !isExplicit || (this.#continues(column) && this.isAt(COLON));
      this.#entry(mapping, entries, key, hasValue, column, isExplicit);
    }
    this.#depth--;
    return this.finish(start, mapping, properties, entries);
  }

  #implicitKey(column: number): unknown {
    const start = this.offset;
    if (this.isAt(DASH)) this.refuse("bad indentation: this item is among the keys of a mapping");
    const key = this.#content(column, this.takeProperties());
    return this.#endsKey(start)
      ? key
      : this.refuse('this is not a key that ends in ": "; check its indentation too', start);
  }

  /** From the end of a key to the end of its value. */
  #entry(
    mapping: Record<string, unknown>,
    entries: Entry[] | undefined,
    key: unknown,
    hasValue: boolean,
    parent: number,
    isExplicit: boolean,
  ): void {
    const name = this.nameOf(key);
    const keyNode = this.node as OutlineNode;
    let value: unknown = null;
    if (hasValue) {
      this.next(this.offset + 1, isExplicit);
      const mark = this.text[this.offset];
      if (this.flowLevel === 0) value = this.block(parent, true);
      else if (mark === "," || mark === "]" || mark === "}") value = this.empty(undefined);
      else value = this.#content(parent, this.takeProperties());
    }
    this.set(mapping, name, value);
    entries?.push({
      name: name ?? "<<",
      key: keyNode,
      node: hasValue ? this.node : undefined,
      merges: name === undefined,
    });
  }

  #flow(parent: number, properties: Properties | undefined): object {
    const start = this.offset;
    const closing = this.text[start] === "[" ? "]" : "}";
    const collection: unknown[] | Record<string, unknown> = closing === "]" ? [] : {};
    const entries: Entry[] | undefined = closing === "}" ? this.comments && [] : undefined;
    const items: OutlineNode[] | undefined = closing === "]" ? this.comments && [] : undefined;
    this.#enter();
    this.flowLevel++;
    this.next(start + 1);
    while (this.text[this.offset] !== closing) {
      const itemStart = this.offset;
      const isExplicit = this.isAt(QUESTION_MARK);
      if (isExplicit) this.next(itemStart + 1);
      const first = this.#content(parent, this.takeProperties());
      const hasValue = isExplicit ? this.isAt(COLON) : this.#endsKey(itemStart);
      if (!Array.isArray(collection)) this.#entry(collection, entries, first, hasValue, parent, false);
      else if (isExplicit || hasValue) {
        // `[a: 1]` is a list of one mapping.
        const [pair, entry] = [{}, items && []];
        this.#enter();
        this.#entry(pair, entry, first, hasValue, parent, false);
        this.#depth--;
        collection.push(this.finish(itemStart, pair, undefined, entry));
      } else collection.push(first);
      items?.push(this.node as OutlineNode);
      if (this.text[this.offset] === ",") this.next(this.offset + 1);
      else if (this.text[this.offset] !== closing)
        this.#refuseHere(`a comma or ${closing} is missing here, or a value needs quotes`);
    }
    this.#depth--;
    this.flowLevel--;
    this.next(this.offset + 1);
    return this.finish(start, collection, properties, entries, items);
  }
}

export type Parsed = Pick<Parser, "value" | "node" | "comments" | "hasAliases" | "replaced">;

/** Throws a `Refusal`. Only `withPlaces` gives the root's node and the comments, which takes longer. */
export function parse(source: Source, withPlaces: boolean): Parsed {
  const parser = new Parser(source);
  if (withPlaces) parser.comments = [];
  parser.next(0, true);
  parser.value = parser.block(-1, false);
  if (parser.column !== -1)
    parser.refuse('this does not continue what is above it; check the indentation, and that each key ends in ": "');
  // kubectl does not look at what follows `...`, so tabs are as harmless there as between brackets.
  parser.flowLevel++;
  while (parser.offset < parser.text.length) {
    parser.next(parser.offset + "...".length);
    if (parser.column !== -1) parser.refuse("kubectl drops whatever follows ... in a document; put --- before this");
  }
  const { onlyInJson } = parser;
  return onlyInJson && !isJson(source.text) ? parser.refuse(onlyInJson.message, onlyInJson.offset) : parser;
}
