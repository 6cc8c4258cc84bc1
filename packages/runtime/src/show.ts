import type { Excerpt } from "./issue.js";

const LONGEST_SHOWN = 80;

/** Such as "a list", for where the value itself would not help or must stay hidden. */
export function describeType(value: unknown): string {
  if (value == null) return String(value);
  if (Array.isArray(value)) return "a list";
  if (typeof value !== "object") return `a ${typeof value}`;
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  return tag === "Object" ? "an object" : `a ${tag}`;
}

/** Undefined unless the value is a string, a number or a boolean. */
export function excerpt(value: unknown): Excerpt | undefined {
  if (Number.isFinite(value) || typeof value === "boolean") return value as Excerpt;
  const text = /string|number|bigint/.test(typeof value) ? `${value}` : undefined;
  return text?.[LONGEST_SHOWN] ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

/** A value as a message quotes it: short, and on one line. */
export function show(value: unknown): string {
  return typeof value === "string" ? JSON.stringify(excerpt(value)) : `${excerpt(value) ?? describeType(value)}`;
}
