// How large the API server takes the values of a schema to be. Where the schema sets no bound, a value fills a request.
import { byteLength, ownValue } from "@kubekinds/runtime/internal";
import { type CelType, contentOf } from "../check/types.js";
import { escapeField } from "../crd/fields.js";

const REQUEST_BYTES = 3_145_728;
/** What is left inside a pair of quotes or brackets. */
const CONTENT_BYTES = 3_145_726;
const BYTES_PER_CHARACTER = 4;
const SHORTEST_JSON: Record<string, number> = { bool: 4, int: 1, double: 1, dyn: 1, duration: 3, timestamp: 21 };
const DATE_BYTES = 12;
const LONGEST_TIME_BYTES = 32;

/** The bytes of the shortest JSON of this type. */
function minSerializedSize({ name, schema = {}, field }: CelType): number {
  if (name === "timestamp" && schema.format === "date") return DATE_BYTES;
  let bytes = ownValue(SHORTEST_JSON, name) ?? 2;
  for (const key of new Set(schema.required)) {
    const type = field?.(escapeField(key));
    if (type && type.schema?.default == null) bytes += byteLength(`"${key}":,`) + minSerializedSize(type);
  }
  return bytes;
}

/** How many values of this type fit in one request. */
export function maxCardinality(type: CelType): number {
  return Math.floor(REQUEST_BYTES / (minSerializedSize(type) + 1));
}

/** The most entries of a list or a map, or bytes of a text. For anything else the server says 0. */
export function maxElements(type: CelType): number {
  const { name, schema } = type;
  if (!schema) return 0;
  if (name === "list" || name === "map") {
    const bound = name === "list" ? schema.maxItems : schema.maxProperties;
    const overhead = name === "list" ? ",".length : '"k":,'.length + 1;
    return Math.max(Number(bound ?? Math.floor(CONTENT_BYTES / (minSerializedSize(contentOf(type)) + overhead))), 0);
  }
  if (name === "timestamp" || name === "duration") return schema.format === "date" ? DATE_BYTES : LONGEST_TIME_BYTES;
  if (name !== "string" && name !== "bytes" && name !== "dyn") return 0;
  if (schema.maxLength != null)
    return Math.max(Number(schema.maxLength), 0) * (name === "bytes" ? 1 : BYTES_PER_CHARACTER);
  if (name !== "string" || !schema.enum?.length) return CONTENT_BYTES;
  return schema.enum.reduce(
    (most: number, value) => Math.max(most, typeof value === "string" ? byteLength(value) : 0),
    0,
  );
}
