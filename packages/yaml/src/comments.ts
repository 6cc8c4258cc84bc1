import { type OutlineNode, outline } from "./outline.js";
import type { Source } from "./split.js";

function* scalars(node: OutlineNode | undefined): Generator<OutlineNode> {
  if (node?.entries) for (const entry of node.entries) yield* [entry.key, ...scalars(entry.node)];
  else if (node?.items) for (const item of node.items) yield* scalars(item);
  else if (node) yield node;
}

function countIn(text: string): number {
  return text.match(/#.*/g)?.length ?? 0;
}

/** Of a document that cannot be read, no part is known to be a scalar. */
function rootOf(text: string): OutlineNode | undefined {
  try {
    return outline(text)[0];
  } catch {
    return undefined;
  }
}

/** The lines with a comment. A `#` inside a scalar is not one. */
export function countComments({ text }: Source): number {
  if (!text.includes("#")) return 0;
  let count = 0;
  let offset = 0;
  for (const { start, end, value } of scalars(rootOf(text))) {
    if (value === null) continue;
    // Of a block scalar, the header may have a comment.
    const header = /^[|>].*/.exec(text.slice(start, end))?.[0] ?? "";
    count += countIn(text.slice(offset, start)) + countIn(header);
    offset = end;
  }
  return count + countIn(text.slice(offset));
}
