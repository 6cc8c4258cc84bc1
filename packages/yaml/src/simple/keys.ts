import { giveUp } from "./cursor.js";

/** A key that is no string, or is repeated, is the parser's to judge. */
export function addEntry(mapping: Record<string, unknown>, key: unknown, value: unknown): void {
  if (typeof key !== "string" || key === "<<" || key === "__proto__" || Object.hasOwn(mapping, key)) giveUp();
  mapping[key] = value;
}
