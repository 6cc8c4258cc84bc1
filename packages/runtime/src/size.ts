// Two limits hold for every kind: the API server's on a request, and etcd's on what it stores. Both are the defaults,
// and both counts are lower bounds, so what is refused here is too large for certain.

import { isBase64 } from "./formats/bytes.js";
import { cannotBeDecoded, type Issue } from "./issue.js";
import { MAX_DEPTH } from "./limits.js";
import { type Fields, isObject } from "./plain.js";
import { byteLength } from "./rule-helpers.js";

// 3 MiB and 1.5 MiB. A product of numbers would stay in every bundle.
export const MAX_REQUEST_SIZE = 3_145_728;
const MAX_STORED_SIZE = 1_572_864;

/** JSON, with big integers taken as numbers. */
export function jsonText(value: unknown, indent?: number): string {
  return JSON.stringify(value, (_, part) => (typeof part === "bigint" ? Number(part) : part), indent);
}

/** What is left of `room` after the value's characters. It stops once nothing is left, so a cycle ends it too. */
function roomAfter(value: unknown, room: number, depth: number): number {
  if (typeof value === "string") return room - value.length - 1;
  if (typeof value !== "object" || depth > MAX_DEPTH) return room - 4;
  let left = room - 1;
  if (Array.isArray(value))
    for (let index = 0; index < value.length && left > 0; index++) left = roomAfter(value[index], left, depth + 1);
  else for (const key in value) if (left > 0) left = roomAfter((value as Fields)[key], left - key.length, depth + 1);
  return left;
}

/** Protocol buffers number the fields in place of naming them, and hold base64 as its bytes. */
function protobufSize(value: unknown): number {
  if (typeof value === "string") return isBase64(value) ? value.length * 0.75 : byteLength(value);
  return Object.values(typeof value === "object" ? (value ?? {}) : {}).reduce(
    (sum: number, part) => sum + protobufSize(part),
    0,
  );
}

function storedSize(object: Fields, custom: boolean): number {
  // The server drops managedFields sooner than refuse the object.
  const kept = { ...object, metadata: { ...(object.metadata as Fields), managedFields: undefined }, status: undefined };
  if (custom) return byteLength(jsonText(kept));
  if (object.kind !== "CustomResourceDefinition") return protobufSize(kept);
  // A CRD is stored as JSON, with its schema only once if all its versions have the same.
  const { versions } = isObject(object.spec) ? object.spec : ({} as Fields);
  const schemas = Array.isArray(versions) ? versions.map((version) => jsonText(version?.schema ?? null)) : [];
  const repeats = new Set(schemas).size === 1 ? schemas.slice(1) : [];
  return byteLength(jsonText(kept)) - byteLength(repeats.join(""));
}

function mebibytes(size: number): string {
  return `${Math.ceil((size / 1024 / 1024) * 100) / 100} MiB`;
}

function sizeFault(object: Fields, custom: boolean): string | undefined {
  const stored = storedSize(object, custom);
  if (stored > MAX_STORED_SIZE)
    return `takes at least ${mebibytes(stored)} to store, but etcd takes at most ${mebibytes(MAX_STORED_SIZE)}`;
  const sent = byteLength(jsonText(object));
  if (sent > MAX_REQUEST_SIZE)
    return `is ${mebibytes(sent)} of JSON, but the API server takes at most ${mebibytes(MAX_REQUEST_SIZE)}`;
}

/** Adds an error if the object is too large to be sent or stored. */
export function withSizeLimit(issues: Issue[], object: unknown, custom: boolean): Issue[] {
  if (!isObject(object) || issues.some(cannotBeDecoded)) return issues;
  // One fault of size is enough.
  if (issues.some(({ code, severity }) => code === "too-long" && severity === "error")) return issues;
  let message: string | undefined;
  try {
    // A character takes at most six bytes of JSON, so nearly every object is cleared without being written out.
    if (roomAfter(object, MAX_STORED_SIZE / 6, 0) <= 0) message = sizeFault(object, custom);
  } catch {
    // A cycle, or a getter that throws, in a field that the check has passed over.
    message = undefined;
  }
  return message
    ? [...issues, { path: [], field: "", code: "too-long", message, severity: "error", source: "apiserver" }]
    : issues;
}
