// What a node is in a block and between brackets alike: its anchor, its tag, its value, and its place in the text.
import { isObject, setOwn } from "@kubekinds/runtime/internal";
import { Cursor, type Range } from "./cursor.js";
import { keyName, readPlainScalar, readTaggedScalar } from "./resolve.js";

/** The keys that `<<` may copy in one document, beyond one for each of its characters. */
const MAX_MERGED_KEYS = 100_000;

const ANCHOR_OR_ALIAS = /[&*]([\w-]+)(?=[ \t\n?:,\]}%@`])/y;
/** A named handle, as in `!a!b`, would need a directive. `%` starts an escape. */
const TAG =
  /!(?!\S*%(?![0-7][\da-fA-F]))(?:<[\w%;/?:@&=+$,.!~*'()[\]-]+>|(?:!(?=\S)|(?![\w-]*!))[\w%;/?:@&=+$,.!~*'()[\]-]*)(?=[ \t\n])/y;
const BAD_TAG = "the value does not fit its tag, or the tag is malformed; quote text that starts with !";

export interface Entry {
  /** The key, as JSON has it. */
  name: string;
  key: OutlineNode;
  /** Absent in `{a}`. */
  node: OutlineNode | undefined;
  /** The key is `<<`. */
  merges: boolean;
}

/** The range leaves out an anchor and a tag. That of a node with no text is empty, and at the mark before it. */
export interface OutlineNode extends Range {
  value: unknown;
  /** In the order written, repeated keys included. An alias has neither these nor `items`. */
  entries?: Entry[] | undefined;
  items?: OutlineNode[] | undefined;
}

export interface Properties {
  /** It has no value until its node ends. */
  anchor?: { value?: unknown };
  tag?: string;
}

/** The mappings that `<<` copies, in order: of those in a list, the first wins. */
export function mergedMappings(value: unknown): Record<string, unknown>[] {
  return [value].flat().filter(isObject).reverse();
}

export class Nodes extends Cursor {
  /** Where the last node started. */
  start: number = 0;
  /** The last node. Nodes are made only if `comments` is set: most documents never need them. */
  node: OutlineNode | undefined;
  /** An alias shares the value of its anchor. */
  hasAliases: boolean = false;
  /** The values that a repeated key or a merge has overwritten. */
  readonly replaced: unknown[] = [];
  #anchors: Map<string, { value?: unknown }> | undefined;
  /** The last scalar had no quotes or tag that would make `<<` an ordinary key. */
  #mayMerge: boolean = false;
  #mergedKeys: number = 0;

  /** The anchor and the tag that come next, as far as the end of the line unless a bracket is open. */
  takeProperties(): Properties | undefined {
    let properties: Properties | undefined;
    for (let mark = this.text[this.offset]; mark === "&" || mark === "!"; mark = this.text[this.offset]) {
      if (properties && this.mayStartBlock && this.flowLevel === 0) break;
      const [written, name] =
        this.match(mark === "&" ? ANCHOR_OR_ALIAS : TAG) ??
        this.refuse(
          mark === "&" ? "an anchor's name has only letters, digits, - and _; quote text that starts with &" : BAD_TAG,
        );
      const added = name ? { anchor: {} } : { tag: written.replace(/^!<tag:yaml\.org,2002:(.*)>/, "!!$1") };
      if (name && added.anchor) this.#anchors = (this.#anchors ?? new Map()).set(name, added.anchor);
      properties = this.join(properties, added);
      this.next(this.offset + written.length);
    }
    return properties;
  }

  join(first: Properties | undefined, second: Properties | undefined): Properties | undefined {
    if (!first || !second) return first ?? second;
    if ((first.anchor && second.anchor) || (first.tag && second.tag))
      this.refuse("a value has one anchor and one tag at most");
    return { ...first, ...second };
  }

  takeAlias(): unknown {
    const [written, name = ""] =
      this.match(ANCHOR_OR_ALIAS) ?? this.refuse("a bare * starts an alias; quote text that starts with *");
    const { value } =
      this.#anchors?.get(name) ??
      this.refuse("no anchor earlier in this document has this name; quote text that starts with *");
    if (value === undefined) this.refuse("an alias is used inside its own anchor");
    this.hasAliases = true;
    this.next(this.offset + written.length);
    return value;
  }

  /** The value of a scalar with this text. */
  resolve(text: string, isPlain: boolean, start: number, tag: string | undefined): unknown {
    const value = tag ? readTaggedScalar(text, tag) : !isPlain ? text : text ? readPlainScalar(text) : null;
    this.#mayMerge = tag ? tag === "!!merge" : isPlain;
    if (value === undefined) this.refuse(BAD_TAG, start);
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    return this.refuse("this reads as infinity or not-a-number, which JSON cannot hold; quote it", start);
  }

  /** Ends a node at the last token. */
  finish<T>(start: number, value: T, properties?: Properties, entries?: Entry[], items?: OutlineNode[]): T {
    if (properties?.anchor) properties.anchor.value = value;
    if (this.comments) this.node = { start, end: this.end, value, entries, items };
    this.start = start;
    return value;
  }

  empty(properties: Properties | undefined): unknown {
    const start = Math.max(0, this.end - 1);
    const value = this.finish(start, this.resolve("", true, start, properties?.tag), properties);
    if (this.node) this.node.end = start;
    return value;
  }

  /** The name that the last node has as a key, or undefined if it is `<<`. */
  nameOf(key: unknown): string | undefined {
    if (typeof key === "string") return key === "<<" && this.#mayMerge ? undefined : key;
    if (typeof key !== "object") return keyName(key, this.text.slice(this.start, this.end));
    return this.refuse(`${key ? "a list or a mapping" : "null"} cannot be a key; quote it`, this.start);
  }

  /** As in kubectl, each entry overwrites what is above it, even a merge. */
  set(mapping: Record<string, unknown>, name: string | undefined, value: unknown): void {
    if (name !== undefined && Object.hasOwn(mapping, name)) this.replaced.push(mapping[name]);
    if (name === undefined) this.#merge(mapping, value);
    else if (name === "__proto__") setOwn(mapping, name, value);
    else mapping[name] = value;
  }

  #merge(mapping: Record<string, unknown>, value: unknown): void {
    const isList = Array.isArray(value) && this.text[this.start] !== "*";
    if (!(isList ? value.every(isObject) : isObject(value)))
      this.refuse("<< takes a mapping, or a list of mappings that is no alias", this.start);
    for (const source of mergedMappings(value)) {
      for (const name of Object.keys(source)) {
        if (++this.#mergedKeys > MAX_MERGED_KEYS + this.text.length)
          this.refuse(`<< copies more than ${MAX_MERGED_KEYS} keys in this document`, this.start, "limit");
        this.set(mapping, name, source[name]);
      }
    }
  }
}
