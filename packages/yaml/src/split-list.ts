// `kubectl get -o yaml` prints a whole cluster as one document. Parsed at once, that takes some thirty times its size
// in memory, so a List is cut into its items first, each of which is then a document of its own.
import { isObject, type Listed, unpackLists } from "@kubekinds/runtime/internal";
import type { DocumentReader, YamlDocument } from "./reader.js";
import { type Source, skipBlank } from "./split.js";

/** The offset of each item, and where the last one ends. */
interface Cuts {
  starts: number[];
  end: number;
}

/** The comments just above an item go with it. A line that is indented further may be the text of a block scalar. */
function startOfComments(text: string, lineStart: number, indent: number): number {
  for (let start = lineStart; ; ) {
    const above = text.lastIndexOf("\n", start - 2) + 1;
    if (!/^ *#/.test(text.slice(above, Math.min(start, above + indent + 1)))) return start;
    start = above;
  }
}

function cutYaml(text: string): Cuts | undefined {
  const key = /^items:[ \t]*(?:#.*)?$/m.exec(text);
  if (!key) return undefined;
  const dash = skipBlank(text, key.index + key[0].length);
  const first = text.lastIndexOf("\n", dash) + 1;
  const indent = dash - first;
  // The next line that is indented no further than the dashes, and is no comment.
  const lines = new RegExp(`\\n( {0,${indent}})(?:(-)(?=\\s)|[^\\s#])`, "g");
  lines.lastIndex = first - 1;
  const starts: number[] = [];
  for (const { 1: spaces, 2: isItem, index } of text.matchAll(lines)) {
    if (!isItem || spaces?.length !== indent) return { starts, end: index + 1 };
    starts.push(startOfComments(text, index + 1, indent));
  }
  return { starts, end: text.length };
}

/** Undefined unless the items are objects, in plain JSON. */
function cutJson(text: string): Cuts | undefined {
  if (!text.includes('"items"')) return undefined;
  const starts: number[] = [];
  let depth = 0;
  let end = 0;
  for (let index = 0; index < text.length; index++) {
    const character = text[index] as string;
    if (character === '"') {
      const opening = depth === 1 && !end ? /^"items"\s*:\s*\[/.exec(text.slice(index, index + 40)) : null;
      if (opening) [end, index, depth] = [index + opening[0].length, index + opening[0].length - 1, 2];
      else for (index++; index < text.length && text[index] !== '"'; ) index += text[index] === "\\" ? 2 : 1;
    } else if (character === "'" || character === "#") return undefined;
    else if (character === "{" || character === "[") {
      if (depth++ !== 2 || !end) continue;
      if (character === "[" || text.slice(end, index).trim() !== (starts.length > 0 ? "," : "")) return undefined;
      starts.push(index);
    } else if ((character === "}" || character === "]") && --depth <= 2 && end) {
      if (depth === 1) return text.slice(end, index).trim() ? undefined : { starts, end };
      end = index + 1;
    }
  }
  return undefined;
}

/** An item that has an alias may need an anchor in another item. */
function hasAliases(text: string): boolean {
  const names = (pattern: RegExp): string[] => Array.from(text.matchAll(pattern), ([, name]) => name as string);
  const anchors = new Set(names(/[\s[{,:]&([^\s,[\]{}]+)/g));
  return anchors.size > 0 && names(/[\s[{,:]\*([^\s,[\]{}]+)/g).some((name) => anchors.has(name));
}

/** A quoted string or a flow collection may go on in a line that looks like the start of an item. */
function endsTooSoon({ value, problems, source }: YamlDocument): boolean {
  return value === undefined && !source.json && (problems[0]?.offset ?? 0) >= source.text.length - 1;
}

type Reader = Pick<DocumentReader, "read">;

const UNPARSED: Reader = { read: (source) => ({ source, value: null, problems: [] }) };

function* readItems(source: Source, { starts, end }: Cuts, reader: Reader): Generator<YamlDocument> {
  const { text, json } = source;
  let { line } = source;
  let lineStart = 1 - source.column;
  let lineEnd = text.indexOf("\n");
  for (let index = 0, count = 1; index < starts.length; ) {
    const start = starts[index] as number;
    for (; lineEnd !== -1 && lineEnd < start; lineEnd = text.indexOf("\n", lineStart)) {
      line++;
      lineStart = lineEnd + 1;
    }
    const part = text.slice(start, starts[index + count] ?? end);
    const own = json ? part.slice(0, part.lastIndexOf("}") + 1) : part;
    const document = reader.read({ text: own, line, column: start - lineStart + 1, json });
    if (endsTooSoon(document) && index + count < starts.length) count *= 2;
    else {
      yield document;
      index += count;
      count = 1;
    }
  }
}

export interface SplitList {
  /** The List without its items. */
  envelope: Record<string, unknown>;
  /** Each holds one item, or now and then a few: `unpackItems` gives them. A malformed item hides no other. */
  parts: Iterable<YamlDocument>;
  /** The text of each item, for a caller that will parse only a few. */
  sources(): Source[];
}

/** Undefined if the document is no List, or has to be read whole. */
export function splitList(source: Source, reader: DocumentReader): SplitList | undefined {
  const { text, json } = source;
  const cuts = source.problem ? undefined : json ? cutJson(text) : cutYaml(text);
  if (!cuts?.starts.length || (!json && hasAliases(text))) return undefined;
  const { value, problems } = reader.read({ ...source, text: text.slice(0, cuts.starts[0]) + text.slice(cuts.end) });
  if (!isObject(value) || problems.length > 0 || unpackLists(value).length > 0) return undefined;
  if (endsTooSoon(reader.read({ ...source, text: text.slice(cuts.starts.at(-1), cuts.end) }))) return undefined;
  const sources = (): Source[] => Array.from(readItems(source, cuts, UNPARSED), (item) => item.source);
  return { envelope: value, parts: readItems(source, cuts, reader), sources };
}

/** The objects in the value of one part of a List, with their paths in that part. */
export function unpackItems(envelope: Record<string, unknown>, part: unknown): Listed[] {
  const isSequence = Array.isArray(part);
  const listed = unpackLists({ ...envelope, items: isSequence ? part : [part] });
  return listed.map(({ value, path }) => ({ value, path: path.slice(isSequence ? 1 : 2) }));
}
