import { setOwn } from "@kubekinds/runtime/internal";
import { celDouble } from "../library/values.js";

/**
 * Makes a CEL value of JSON that has no schema: a number with a fraction becomes a double. The input is not changed.
 */
export function readJson(json: unknown): unknown {
  if (typeof json === "number") return Number.isInteger(json) && Math.abs(json) < 2 ** 63 ? json : celDouble(json);
  if (typeof json !== "object" || json === null) return json;
  let copy: object | undefined;
  for (const [key, value] of Object.entries(json)) {
    const read = readJson(value);
    if (read === value) continue;
    copy ??= Array.isArray(json) ? [...json] : { ...json };
    setOwn(copy, key, read);
  }
  return copy ?? json;
}
