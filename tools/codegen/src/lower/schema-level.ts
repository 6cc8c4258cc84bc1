// Zod, JSON Schema and Pydantic check what level "schema" does, and have no report that could carry a level down to a
// value's parts. So here a field's level is written into the schemas below it, as far as the next reference.
import { featureGate } from "@kubekinds/runtime/internal";
import { mapValues, VALUE_KEYWORD, withoutUndefined } from "../model/visit.js";
import type { LoweredSchema, Relaxation } from "./schema.js";
import { freeForm } from "./value.js";

/** All that the server skips where it only decodes. */
function isValidating(keyword: string): boolean {
  return VALUE_KEYWORD.test(keyword) || keyword === "narrower";
}

/** The server only decodes a field whose feature gate no shipped release turns on. */
function isOffByDefault({ constraint }: LoweredSchema): boolean {
  return !!constraint?.gate && featureGate(constraint.gate)?.[1] === undefined;
}

function preservesAll(paths: string[][] = []): boolean {
  return paths.some((path) => path.length === 0);
}

function pathsBelow(paths: string[][] | undefined, key: string): string[][] | undefined {
  if (preservesAll(paths)) return paths;
  return paths?.filter(([first]) => first === key || first === "*").map((path) => path.slice(1));
}

function relaxationOf({ embedding }: LoweredSchema, decodeOnly: boolean, paths: string[][] = []): Relaxation {
  const preserved = [...paths, ...(embedding?.wider ?? [])];
  return withoutUndefined({
    decodeOnly: decodeOnly || embedding?.level === "decode" || undefined,
    preserveUnknownAt: preserved.length > 0 ? preserved : undefined,
  });
}

/** `outer` is the relaxation of the place where the schema is used. */
export function atSchemaLevel<T extends LoweredSchema>(schema: T, outer: Relaxation = {}): T {
  const decodeOnly =
    !!outer.decodeOnly || schema.level === "decode" || schema.level === "names" || isOffByDefault(schema);
  const paths = schema.constraint?.lenient ? [[]] : outer.preserveUnknownAt;
  const relaxed: T = decodeOnly
    ? (Object.fromEntries(Object.entries(schema).filter(([keyword]) => !isValidating(keyword))) as T)
    : { ...schema };
  if (schema.onNull && (outer.decodeOnly || (decodeOnly && schema.nullable))) relaxed.acceptsNull = true;
  if (schema.$ref) return { ...relaxed, relaxation: relaxationOf(schema, decodeOnly, paths) };

  const part = (inner: LoweredSchema, key: string): LoweredSchema =>
    atSchemaLevel(inner, { decodeOnly, preserveUnknownAt: pathsBelow(paths, key) });
  const { properties, items, additionalProperties: others, union } = schema;
  if (properties) relaxed.properties = mapValues(properties, part);
  if (items) relaxed.items = part(items, "*");
  if (others) relaxed.additionalProperties = part(others, "*");
  else if (others === false && preservesAll(paths)) relaxed.additionalProperties = freeForm();
  if (union) relaxed.union = union.map((form) => atSchemaLevel(form, { decodeOnly, preserveUnknownAt: paths }));
  return relaxed;
}
