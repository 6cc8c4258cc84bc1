// Sorts the keys and values of a document that holds a Secret. A small slip turns a value into something else: a missing
// space makes it part of a key, and a line that lost its indentation becomes a key or joins the value above it.
import { nearest } from "@kubekinds/runtime/internal";
import type { Entry, OutlineNode } from "@kubekinds/yaml/internal";

const DATA_FIELDS: string[] = ["data", "stringData"];
export const KNOWN_FIELDS: string[] = ["apiVersion", "kind", "metadata", "type", "immutable", "spec", ...DATA_FIELDS];

const HARMLESS_FIELD = /^(?:\d+\.)?(?:items\.\d+\.)*(?:apiVersion|kind|type|metadata\.(?:name|namespace))$/;
const HARMLESS_KEYS =
  /^(?:\d+\.)?(?:items\.\d+\.)*(?:(?:metadata|metadata\.labels|metadata\.annotations|data|stringData)\.)?$/;

export interface SortedText {
  /** All that a code frame may show, in order. Comments and annotations, which may repeat the values, are not in it. */
  harmless: OutlineNode[];
  /** The keys and values that may be a Secret's, and that neither a field nor a message may repeat. */
  hidden: Set<string>;
}

/** `fragment`: the whole document may be part of a value. */
export function sortText(text: string, root: OutlineNode | undefined, fragment: boolean): SortedText {
  const sorted: SortedText = { harmless: [], hidden: new Set() };
  const isOneLine = ({ start, end }: OutlineNode): boolean => !text.slice(start, end).trimEnd().includes("\n");

  function hide(value: unknown): void {
    if (typeof value !== "object") sorted.hidden.add(String(value));
    else if (Array.isArray(value)) value.forEach(hide);
    else if (value) Object.entries(value).forEach(hide);
  }

  /** The outline has the earlier values of repeated keys, and the value has what aliases stand for. */
  function hideAll(node: OutlineNode | undefined): void {
    if (!node?.entries && !node?.items) hide(node?.value ?? null);
    for (const entry of node?.entries ?? []) [entry.key, entry.node].forEach(hideAll);
    node?.items?.forEach(hideAll);
  }

  function keepKey({ key }: Entry, prefix: string): void {
    if (HARMLESS_KEYS.test(prefix)) sorted.harmless.push(key);
  }

  /** After a value that is not plainly one line, any key may be a line of that value, unless it starts a block. */
  function visitData(node: OutlineNode | undefined, prefix: string): void {
    let trusted = true;
    for (const entry of node?.entries ?? []) {
      const { key, node: child } = entry;
      trusted &&= child != null && child.value !== null && !/[\s:=]/.test(String(key.value));
      const startsBlock = child !== undefined && /^[|>]/.test(text.charAt(child.start));
      if (trusted || (startsBlock && /^[\w./-]+$/.test(String(key.value)))) keepKey(entry, prefix);
      else hideAll(key);
      hideAll(child);
      trusted &&= child !== undefined && isOneLine(child) && !startsBlock;
    }
    if (!node?.entries) hideAll(node);
  }

  function visit(node: OutlineNode | undefined, prefix: string): void {
    for (const [index, item] of node?.items?.entries() ?? []) visit(item, `${prefix}${index}.`);
    let afterData = false;
    for (const entry of node?.entries ?? []) {
      const { key, node: child } = entry;
      const name = String(key.value);
      const known = nearest(name, KNOWN_FIELDS);
      const field = `${prefix}${name}`;
      if (!known && (afterData || !child || /[\s:=]/.test(name))) {
        [key, child].forEach(hideAll);
        continue;
      }
      keepKey(entry, prefix);
      if (known && DATA_FIELDS.includes(known)) {
        afterData = true;
        visitData(child, `${field}.`);
      } else if (typeof child?.value !== "string") visit(child, `${field}.`);
      else if (!isOneLine(child) || text[child.start] === "*") hideAll(child);
      else if (HARMLESS_FIELD.test(field)) sorted.harmless.push(child);
    }
  }

  if (fragment) hideAll(root);
  else visit(root, "");
  return sorted;
}
