// What the columns of built-in kinds are made of. A field is named by a pattern, in which `*` is each item of a list.
import { formatSelector, type ILabelSelector } from "@kubekinds/apimachinery";
import { matchesAt } from "@kubekinds/cluster/internal";
import type { Fields } from "@kubekinds/runtime/internal";

/** `now` is the cluster's time, in milliseconds. */
export type Cell<Value = unknown> = (object: Fields, now: number) => Value;

export interface Column {
  cell: Cell;
  /** Default: `string`, which the server also says of many columns that hold numbers. */
  type?: string;
  format?: string;
  description?: string;
  /** kubectl shows a column with more than 0 only under `-o wide`. */
  priority?: number;
}

/** By heading, in order. */
export type Columns = Record<string, Cell | Column>;

export const NONE = "<none>";
export const UNSET = "<unset>";
export const UNKNOWN = "<unknown>";

export const wide = (cell: Cell): Column => ({ cell, priority: 1 });
export const integer = (cell: Cell): Column => ({ cell, type: "integer" });
export const boolean = (cell: Cell): Column => ({ cell, type: "boolean" });

export function all<Value = string>(object: unknown, pattern: string): Value[] {
  return matchesAt(object, pattern).map(({ value }) => value as Value);
}

/** The first of the fields that is set. */
export function first<Value = string>(object: unknown, ...patterns: string[]): Value | undefined {
  return patterns.flatMap((pattern) => all<Value>(object, pattern)).find((value) => value !== "");
}

export function field<Value = string>(pattern: string, fallback: Value = "" as Value): Cell<Value> {
  return (object) => first<Value>(object, pattern) ?? fallback;
}

/** The items of lists, or the keys of maps. */
export function count(...patterns: string[]): Cell<number> {
  return (object) => patterns.flatMap((pattern) => all<object>(object, pattern).flatMap(Object.keys)).length;
}

export function joined(pattern: string, fallback: string = ""): Cell<string> {
  return (object) => all(object, pattern).join(",") || fallback;
}

/** The first few, and how many more there are. */
export function abridged(
  items: unknown[],
  shown: number = 3,
  separator: string = ",",
  total: number = items.length,
): string {
  return items.slice(0, shown).join(separator) + (total > shown ? ` + ${total - shown} more...` : "");
}

export function labels(pattern: string): Cell<string> {
  return (object) => {
    const map = first<Record<string, string>>(object, pattern) ?? {};
    const keys = Object.keys(map).sort();
    return keys.map((key) => `${key}=${map[key]}`).join(",") || NONE;
  };
}

export function selector(pattern: string): Cell<string> {
  return (object) => {
    try {
      return formatSelector(first<ILabelSelector>(object, pattern) ?? {}) || NONE;
    } catch {
      // The server stores some selectors unchecked, such as that of a CronJob's template.
      return "<error>";
    }
  };
}

export function condition(object: Fields, type: string): Record<string, string | undefined> | undefined {
  return all<Record<string, string>>(object, "status.conditions.*").find((each) => each.type === type);
}

export function holds(object: Fields, type: string): boolean {
  return condition(object, type)?.status === "True";
}

export function isDeleted(object: Fields): boolean {
  return first(object, "metadata.deletionTimestamp") !== undefined;
}

const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, y: 31_536_000 };
type Unit = keyof typeof SECONDS;

/** Below each bound, the units that a duration is shown in. */
const PRECISION: [below: number, large: Unit, small?: Unit][] = [
  [2 * SECONDS.m, "s"],
  [10 * SECONDS.m, "m", "s"],
  [3 * SECONDS.h, "m"],
  [8 * SECONDS.h, "h", "m"],
  [2 * SECONDS.d, "h"],
  [8 * SECONDS.d, "d", "h"],
  [2 * SECONDS.y, "d"],
  [8 * SECONDS.y, "y", "d"],
];

export function duration(milliseconds: number): string {
  // A second's difference between clocks passes for none.
  if (!(milliseconds > -2000)) return "<invalid>";
  const seconds = Math.max(0, milliseconds / 1000);
  const [, large = "y", small] = PRECISION.find(([below]) => seconds < below) ?? [];
  const rest = small && Math.floor((seconds % SECONDS[large]) / SECONDS[small]);
  return `${Math.floor(seconds / SECONDS[large])}${large}${rest ? `${rest}${small}` : ""}`;
}

/** The time since the first of the fields that is set. */
export function since(patterns: string[], fallback: string = UNKNOWN): Cell<string> {
  return (object, now) => {
    const time = first(object, ...patterns);
    return time === undefined ? fallback : duration(now - Date.parse(time));
  };
}

export const Name: Column = { cell: field("metadata.name"), format: "name" };
export const Age: Cell<string> = since(["metadata.creationTimestamp"]);
