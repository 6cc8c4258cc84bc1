import { isObject } from "@kubekinds/runtime/internal";

const ESCAPED = /[<>&\u2028\u2029]/g;

/** JSON text as Go writes it for free-form data: with sorted keys, and with what is special in HTML escaped. */
export function goJson(value: unknown): string {
  if (typeof value === "string")
    return JSON.stringify(value).replace(ESCAPED, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
  if (Array.isArray(value)) return `[${value.map(goJson).join()}]`;
  if (!isObject(value)) return String(value ?? null);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  const entries = keys.sort().map((key) => `${goJson(key)}:${goJson(value[key])}`);
  return `{${entries.join()}}`;
}
