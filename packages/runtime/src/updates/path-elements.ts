// How server-side apply names the parts of a value, and which values it takes apart at all.
import { type Fields, isObject, ownValue, type PathSegment } from "@kubekinds/runtime/internal";
import { goJson } from "./go-json.js";
import { partOf, type Structure, struct } from "./structure.js";

/** An outline leaves out the structs that have nothing special in them. */
const PLAIN_STRUCT: Structure = /*#__PURE__*/ struct(() => ({}));

export function fieldOf(structure: Structure, key: string): Structure {
  return partOf(structure, key) ?? PLAIN_STRUCT;
}

export function itemOf({ items }: Structure): Structure {
  return items ?? PLAIN_STRUCT;
}

export function partAt(structure: Structure, step: PathSegment): Structure {
  return typeof step === "number" ? itemOf(structure) : fieldOf(structure, step);
}

/** Whether a key is a struct's field, as against a map's entry. */
export function isDeclared({ fields, values }: Structure, key: string): boolean {
  return !values || (!!fields && Object.hasOwn(fields(), key));
}

/** Whether server-side apply owns and merges the value's parts one by one. */
export function isGranular(structure: Structure, value: unknown): value is Fields | unknown[] {
  if (typeof value !== "object" || !value || structure.atomic) return false;
  return Array.isArray(value) ? !!structure.keys : !!(structure.fields || structure.values);
}

export function isEmpty(value: object): boolean {
  for (const key in value) if ((value as Fields)[key] !== undefined) return false;
  return true;
}

/** What identifies an item of a list that has `keys`. A key that is left out has its default. */
export function itemElement({ keys = [], items = {} }: Structure, item: unknown): string {
  if (keys.length === 0 || !isObject(item)) return `v:${goJson(item)}`;
  let text = "";
  for (const key of keys.length > 1 ? keys.toSorted() : keys) {
    let value = ownValue(item, key);
    if (value === undefined)
      value = ownValue(items.defaults, key) ?? (items.always?.includes(key) ? partOf(items, key)?.zero : undefined);
    if (value !== undefined) text += `${text && ","}${goJson(key)}:${goJson(value)}`;
  }
  return `k:{${text}}`;
}

/** Whether an element tells its item from others. The server has none for null, nor for an object or list in a set. */
export function isIdentity(element: string): boolean {
  return !/^(?:k:\{\}|v:(?:null|[[{]))/.test(element);
}

/** A list's items by element. A stored list may repeat one. */
export function itemsByElement(list: Structure, items: readonly unknown[]): Map<string, unknown[]> {
  const groups = new Map<string, unknown[]>();
  for (const item of items) {
    const element = itemElement(list, item);
    if (!groups.get(element)?.push(item)) groups.set(element, [item]);
  }
  return groups;
}

/** A path as the causes of a conflict have it: `.spec.containers[name="web"].image`. */
export function formatElements(elements: readonly string[]): string {
  const format = (element: string): string => {
    const text = element.slice(2);
    if (element[0] === "f") return `.${text}`;
    if (element[0] === "i") return `[${text}]`;
    const value = JSON.parse(text);
    const keys: [string, unknown][] = element[0] === "k" ? Object.entries(value) : [["", value]];
    return `[${keys.map(([key, part]) => `${key}=${JSON.stringify(part)}`).join()}]`;
  };
  return elements.map(format).join("");
}
