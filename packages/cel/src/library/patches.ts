// What the mutations of a MutatingAdmissionPolicy are made of: `Object{…}`, its parts such as `Object.spec{…}`, and
// `JSONPatch{…}`.
import { type Fields, setOwn } from "@kubekinds/runtime/internal";
import { spendOnText, spendOnVisits } from "./cost.js";
import { celEntries, celMap } from "./maps.js";
import { celDurationText, celTimestampText, type Timestamp } from "./time.js";
import { type BuiltMap, type Duration, EvaluationError, numberIn, quoted, raise, typeName } from "./values.js";

/** It is read like a map. */
type Initialized = BuiltMap & { type?: string };

export function celObject(type: string, entries: [name: string, value: unknown][]): Initialized {
  for (const [name, value] of type === "JSONPatch" ? entries : []) {
    if (!/^(?:op|path|from|value)$/.test(name)) raise(`a JSONPatch has no field ${quoted(name)}`);
    if (name !== "value" && value !== undefined && typeName(value) !== "string")
      raise(`the ${name} of a JSONPatch must be a string`);
  }
  return Object.assign(celMap(entries), { type });
}

export function celEscapeKey(key: string): string {
  spendOnText(key.length);
  return key.replaceAll("~", "~0").replaceAll("/", "~1");
}

/** The server breaks off the request, whatever the policy's failurePolicy. */
export class ServerPanic extends EvaluationError {}

/** An item of a list or a value of a map. The server converts those less fully than it does a field (convertField). */
function writeEntry(entry: unknown, expected: string | undefined): unknown {
  const type = entry instanceof Map ? ((entry as Initialized).type ?? "map") : undefined;
  if (expected && type === "map") raise(`a list or map in an Object cannot hold {…}; write ${expected}{…}`);
  if (!expected && type?.startsWith("Object"))
    throw new ServerPanic(`the server fails on ${type}{…} in a list or map that is a JSONPatch's value; write {…}`);
  return writeJson(entry, expected);
}

function writeObject(value: Initialized, expected: string | undefined): Fields {
  const type = value instanceof Map ? value.type : undefined;
  if (type && expected && type !== expected) raise(`it has ${type}{…} where ${expected}{…} belongs`);
  const object: Fields = {};
  for (const [key, field] of celEntries(value)) {
    if (typeof key !== "string") return raise(`a key must be a string, not a ${typeName(key)}`);
    const inner = type === "JSONPatch" ? undefined : `${type}.${key}`;
    if (type && inner && field === null) raise(`the field ${quoted(key)} of ${type}{…} cannot be null`);
    setOwn(object, key, type ? writeJson(field, inner) : writeEntry(field, expected));
  }
  return object;
}

/**
 * The JSON of a CEL value. An object within another must be named after the fields that lead to it, as `expected` is.
 * It is charged for, since a cheap expression can repeat one list many times over.
 */
export function writeJson(value: unknown, expected?: string): unknown {
  spendOnVisits(typeof value === "string" ? 20 + value.length : 50);
  const type = typeName(value);
  switch (type) {
    case "null_type":
      return null;
    case "string":
    case "bool":
      return value;
    case "int":
    case "uint":
    case "double": {
      const number = Number(numberIn(value));
      return Number.isFinite(number) ? number : raise(`${number} cannot be written as JSON`);
    }
    case "bytes":
      return btoa(Array.from(value as Uint8Array, (byte) => String.fromCharCode(byte)).join(""));
    case "google.protobuf.Timestamp":
      return celTimestampText(value as Timestamp);
    case "google.protobuf.Duration":
      return celDurationText(value as Duration);
    case "list":
      return (value as unknown[]).map((item) => writeEntry(item, expected));
    case "map":
      return writeObject(value as Initialized, expected);
    default:
      return raise(`a ${type} cannot be written as JSON`);
  }
}
