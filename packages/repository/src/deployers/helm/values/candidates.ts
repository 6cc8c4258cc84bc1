// Which values may have given a field of a rendered object, and for each a change that would show in that field if so.
import { type Fields, isObject, valueAt } from "@kubekinds/runtime/internal";
import type { Path } from "@kubekinds/yaml/internal";
import { entriesOf } from "./release-values.js";

/** Digits fit into a name, a number and any text alike. */
export const MARK = "7391";

export interface Value {
  path: Path;
  value: unknown;
  parent: unknown;
  /** The release sets it, and not a chart. */
  isGiven: boolean;
}

export interface Candidate extends Value {
  edit: { path: Path; value: unknown };
  /** How well it fits by itself. */
  fit: number;
  /** What it would have put into a text. */
  part?: string;
  /** It is the key that shows. The edit adds a copy under another, so what follows in a list may move. */
  atKey?: boolean;
  lineInText?: number;
}

const ACTIONS = /\{\{.*?\}\}/gs;
const isCollection = (value: unknown): value is object => typeof value === "object" && value !== null;

function marked(value: unknown): unknown {
  if (typeof value === "number") return Number(MARK);
  const text = String(value ?? "");
  // The end of a long name may be cut off.
  return text.length > 20 && !text.includes("{{") ? text.slice(0, 4) + MARK + text.slice(4) : text + MARK;
}

function copyOf(each: Value, fit: number): Candidate {
  const key = String(each.path.at(-1));
  return { ...each, fit, part: key, atKey: true, edit: { path: each.path.with(-1, key + MARK), value: each.value } };
}

/** Charts take pieces of YAML as strings too. */
function linesWith(each: Value, sought: string, after: RegExp): Candidate[] {
  const lines = typeof each.value === "string" && sought ? each.value.split("\n") : [];
  return lines.flatMap((line, lineInText) => {
    const end = line.lastIndexOf(sought) + sought.length;
    if (line === each.value && !line.includes(": ")) return [];
    if (!line.includes(sought) || !after.test(line.slice(end))) return [];
    const value = lines.with(lineInText, line.slice(0, end) + MARK + line.slice(end)).join("\n");
    return { ...each, fit: 6, part: sought, lineInText, edit: { path: each.path, value } };
  });
}

export function candidatesForKey(each: Value, key: string): Candidate[] {
  const own = each.path.at(-1);
  const fits = typeof own === "string" && (own === key || (each.isGiven && own.length > 2 && key.includes(own)));
  return [...(fits ? [copyOf(each, own === key ? 10 : 0)] : []), ...linesWith(each, key, /^["']?:/)];
}

/** `text` is empty for a field that is null. */
export function candidatesForText(each: Value, text: string, field: string): Candidate[] {
  const { path, value, isGiven } = each;
  const key = path.at(-1);
  const lower = text.toLowerCase();
  const isKeyPart = typeof key === "string" && (key === text || (isGiven && key.length > 2 && text.includes(key)));
  const found = [...(isKeyPart ? [copyOf(each, key === text ? 6 : 0)] : []), ...linesWith(each, text, /^["'\s]*$/)];
  if (isCollection(value)) return found;
  const pieces = String(value ?? "").split(ACTIONS);
  const part = pieces.join("");
  const candidate = { ...each, part, edit: { path, value: marked(value) } };
  if (part.toLowerCase() === lower) found.push({ ...candidate, fit: 10, part: text });
  else if (part && pieces.every((piece) => lower.includes(piece.toLowerCase())))
    found.push({ ...candidate, fit: 2 + (6 * part.length) / text.length });
  else if (value == null || value === "") {
    if (/^\W|\W$/.test(text)) found.push({ ...candidate, fit: 0 });
  }
  // A function such as int or trunc may have changed it.
  else if (isGiven && (String(key).toLowerCase().includes(field.toLowerCase().slice(0, 6)) || part.includes(text)))
    found.push({ ...candidate, fit: 0, part: text });
  return found;
}

/** How many entries of a rendered map or list a value has too, with one more for each that is equal. */
export function overlap(value: unknown, rendered: unknown): number {
  if (Array.isArray(value) !== Array.isArray(rendered)) return 0;
  return entriesOf(rendered).reduce((sum, [key, field]) => {
    const own = valueAt(value, [key]);
    if (own === undefined) return sum;
    return (
      sum +
      (typeof key === "string" ? 1 : 0) +
      (isCollection(field) ? Math.min(2, overlap(own, field)) : Number(own === field))
    );
  }, 0);
}

/** For a map or a list as a whole, or for a map that lacks the key `missing`. */
export function candidatesForBlock(each: Value, rendered: object, missing?: string): Candidate[] {
  const { path, value } = each;
  const keys = Object.keys(rendered);
  if (!isCollection(value) || Array.isArray(value) !== Array.isArray(rendered)) return [];
  const fit = overlap(value, rendered);
  if (keys.length > 0 ? fit === 0 : Object.keys(value).length > 0) return [];
  // A map that only adds to the template's own is not the whole of it.
  if (!missing && !keys.every((key) => key === "name" || Object.hasOwn(value, key))) return [];
  const last = Array.isArray(value) ? value.at(-1) : undefined;
  const edit = Array.isArray(value)
    ? { path, value: [...value, isObject(last) ? ({ ...last, name: MARK } as Fields) : MARK] }
    : { path: [...path, missing ?? `x${MARK}`], value: MARK };
  return [{ ...each, fit: (6 * fit) / Math.max(1, keys.length), edit }];
}
