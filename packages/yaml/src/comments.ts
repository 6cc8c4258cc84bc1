import type { Range } from "./document-map.js";
import { type OutlineNode, outline } from "./outline.js";
import type { Source } from "./split.js";

function* scalars(node: OutlineNode | undefined): Generator<OutlineNode> {
  if (node?.entries) for (const entry of node.entries) yield* [entry.key, ...scalars(entry.node)];
  else if (node?.items) for (const item of node.items) yield* scalars(item);
  else if (node) yield node;
}

/** Of a document that cannot be read, no part is known to be a scalar. */
function rootOf(text: string): OutlineNode | undefined {
  try {
    return outline(text)[0];
  } catch {
    return undefined;
  }
}

/** Each from its `#` to the end of its line. A `#` inside a scalar starts none. */
export function findComments({ text }: Source): Range[] {
  if (!text.includes("#")) return [];
  const comments: Range[] = [];
  const search = (from: number, part: string): void => {
    for (const { 0: comment, index } of part.matchAll(/#.*/g))
      comments.push({ start: from + index, end: from + index + comment.length });
  };
  let offset = 0;
  for (const { start, end, value } of scalars(rootOf(text))) {
    if (value === null) continue;
    search(offset, text.slice(offset, start));
    // Of a block scalar, the header may have a comment.
    search(start, /^[|>].*/.exec(text.slice(start, end))?.[0] ?? "");
    offset = end;
  }
  search(offset, text.slice(offset));
  return comments;
}

export function countComments(source: Source): number {
  return findComments(source).length;
}
