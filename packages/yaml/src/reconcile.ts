// The places where js-yaml and kubectl read the same text differently.

import { isObject, setOwn } from "@kubekinds/runtime/internal";
import type { Entry, OutlineNode } from "./outline.js";
import type { Path, Problem } from "./problem.js";
import type { Source } from "./split.js";

/** Matches every text in which `reconcile` could find something, but for a repeated key, which the parser notices. */
export const MAY_DIFFER: RegExp = /<<|&|\{\s*[{[]|[\]}~][ \t]*:|null[ \t]*:|\? |\\[/u]|\.(?:inf|nan)\b/i;

/** In kubectl, `<<` overwrites the keys written above it. Within one `<<`, the first mapping wins. */
function mergeInOrder(target: object, entries: Entry[]): void {
  for (const { key, node } of entries) {
    const sources = key.merges ? [node?.value].flat().reverse() : [{ [String(key.value)]: node?.value ?? null }];
    for (const source of sources.filter(isObject)) {
      for (const [name, value] of Object.entries(source)) setOwn(target, name, value);
    }
  }
}

function hasJsonOnlyEscape(quoted: string): boolean {
  return quoted[0] === '"' && /\\(?:\/|u[dD][89a-fA-F])/.test(quoted.replaceAll("\\\\", ""));
}

/** Mends the merges under `root` in place, and returns what kubectl would refuse or drop. */
export function reconcile(root: OutlineNode, source: Source): Problem[] {
  const problems: Problem[] = [];
  const path: Path = [];
  const refuse = (node: OutlineNode, message: string): void => {
    problems.push({ code: "syntax", message, offset: node.start });
  };

  function visitEntries(target: object, entries: Entry[]): void {
    const seen = new Set<string>();
    for (const { key, node } of entries) {
      if (typeof key.value === "object") {
        refuse(key, key.value ? "a list or a mapping cannot be a key; quote it" : "null cannot be a key; quote it");
        return;
      }
      const name = String(key.value);
      if (!key.merges && seen.has(name)) {
        const message = "this key is repeated, and kubectl would drop the earlier value; remove one of them";
        problems.push({ code: "duplicate", message, offset: key.start, path: [...path, name] });
      }
      seen.add(name);
      visitChild(name, node);
    }
    if (entries.some(({ key }) => key.merges)) mergeInOrder(target, entries);
  }

  function visitChild(segment: string | number, node: OutlineNode | undefined): void {
    path.push(segment);
    if (node) visit(node);
    path.pop();
  }

  function visit(node: OutlineNode): void {
    const { value, entries, items } = node;
    if (entries && isObject(value)) visitEntries(value, entries);
    else if (items) for (const [index, item] of items.entries()) visitChild(index, item);
    else if (typeof value === "number" && !Number.isFinite(value)) {
      refuse(node, "this reads as infinity or not-a-number, which JSON cannot hold; quote it");
    } else if (!source.json && hasJsonOnlyEscape(source.text.slice(node.start, node.end))) {
      refuse(node, "kubectl knows the escapes \\/ and \\uD800 to \\uDFFF only in JSON; write the character itself");
    }
  }

  visit(root);
  return problems;
}
