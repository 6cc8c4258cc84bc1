// Readers turn JSON into CEL values where the schema makes them differ. They copy, and never change their input.
import { isObject, parseDate, parseInstant, parseLooseDuration } from "@kubekinds/runtime/internal";
import { durationOf, timestampOf } from "./time.js";
import { celDouble, EvaluationError, numberIn, quoted, type UnorderedList } from "./values.js";

export type Reader = (json: unknown) => unknown;

function readText(json: unknown, what: string, parse: (text: string) => unknown): unknown {
  if (typeof json !== "string") return json;
  return parse(json) ?? new EvaluationError(`${quoted(json)} cannot be read as ${what}`);
}

export function celReadDouble(json: unknown): unknown {
  return numberIn(json) === undefined ? json : celDouble(Number(json));
}

export function celReadDuration(json: unknown): unknown {
  return readText(json, "a duration", (text) => {
    const nanoseconds = parseLooseDuration(text);
    return nanoseconds === undefined ? undefined : durationOf(nanoseconds);
  });
}

export function celReadDate(json: unknown): unknown {
  return readText(json, "a date", (text) => {
    const midnight = parseDate(text);
    return midnight === undefined ? undefined : timestampOf({ nanoseconds: BigInt(midnight) * 1_000_000n, offset: 0 });
  });
}

export function celReadDateTime(json: unknown): unknown {
  return readText(json, "a timestamp", (text) => {
    const instant = parseInstant(text);
    return instant && timestampOf(instant);
  });
}

/** UnstructuredToVal decodes with base64's URL alphabet, so a rule cannot read valid bytes that have `+` or `/`. */
export function celReadBytes(json: unknown): unknown {
  return readText(json, "bytes", (text) =>
    text.length % 4 === 0 && /^[\w-]*={0,2}$/.test(text)
      ? Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0))
      : undefined,
  );
}

export function unordered(items: unknown[], keyFields: string[]): UnorderedList {
  return Object.assign(items, { keyFields });
}

export function celListReader(readItem: Reader | undefined, keyFields?: string[]): Reader {
  return (json) => {
    if (!Array.isArray(json)) return json;
    const items = readItem ? json.map((item) => readItem(item)) : [...json];
    return keyFields ? unordered(items, keyFields) : items;
  };
}

export function celMapReader(readValue: Reader): Reader {
  return (json) =>
    isObject(json) ? Object.fromEntries(Object.entries(json).map(([key, value]) => [key, readValue(value)])) : json;
}

export function celObjectReader(fields: [name: string, read: Reader][]): Reader {
  return (json) => {
    if (!isObject(json)) return json;
    const copy = { ...json };
    for (const [name, read] of fields) if (Object.hasOwn(copy, name)) copy[name] = read(copy[name]);
    return copy;
  };
}
