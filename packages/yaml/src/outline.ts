// Where each value stands in the text. js-yaml keeps no tree, so this one is put together from the nodes that it opens
// and closes. That is slower than plain parsing, and is done only for the documents that need it.
import { MERGE_TAG, parse } from "./parser.js";
import { skipBlank } from "./split.js";

export interface Entry {
  key: OutlineNode;
  /** Absent in `{a}`. */
  node: OutlineNode | undefined;
}

export interface OutlineNode {
  start: number;
  end: number;
  value: unknown;
  /** The key `<<`. */
  merges: boolean;
  /** In the order written, repeated keys included. An alias has neither these nor `items`. */
  entries?: Entry[];
  /** An item with no text of its own has no node. */
  items?: (OutlineNode | undefined)[];
}

function pairUp(text: string, children: OutlineNode[]): Entry[] {
  const entries: Entry[] = [];
  for (let index = 0; index < children.length; index++) {
    const key = children[index];
    // The parser's last attempt to read a key may find nothing.
    if (!key || key.start === key.end) continue;
    entries.push({ key, node: text[skipBlank(text, key.end)] === ":" ? children[++index] : undefined });
  }
  return entries;
}

function matchItems(values: unknown[], children: OutlineNode[]): (OutlineNode | undefined)[] {
  let next = 0;
  return values.map((value) => {
    if (Object.is(children[next]?.value, value)) return children[next++];
    // `[a: 1]` makes one item of two nodes.
    if (value !== null) next += 2;
    return undefined;
  });
}

/** One node for each document in the text. Throws what the parser throws. */
export function outline(text: string): OutlineNode[] {
  const roots: OutlineNode[] = [];
  const open: { start: number; children: OutlineNode[] }[] = [];
  parse(text, (event, state) => {
    const frame = event === "close" ? open.pop() : undefined;
    if (!frame) {
      open.push({ start: state.position, children: [] });
      return;
    }
    const { children } = frame;
    const end = Math.min(state.position, text.length);
    const start = Math.min(skipBlank(text, frame.start), end);
    let node: OutlineNode = { start, end, value: state.result, merges: "tag" in state && state.tag === MERGE_TAG };
    // A value that might have been a key is opened twice.
    if (children.length === 1 && children[0] && Object.is(children[0].value, node.value)) node = children[0];
    else if (state.kind === "mapping") node.entries = pairUp(text, children);
    else if (state.kind === "sequence") node.items = matchItems(state.result, children);
    (open.at(-1)?.children ?? roots).push(node);
  });
  return roots;
}
