// The server checks a type less strictly in some places than in others. These make the schema for such a place from
// the type's own, so that no package carries a second copy.
import * as z from "zod";
import { merged, mergingOf } from "./facts.js";
import { described, optional } from "./fields.js";
import { type Shape, type StructDefinition, type StructOptions, struct } from "./struct.js";
import { asZod, type Schema } from "./subclass.js";

type Change = (part: z.ZodType, key: string) => z.ZodType;

function mapShape(shape: Shape, change: Change): Shape {
  return Object.fromEntries(Object.entries(shape).map(([name, field]) => [name, change(field, name)]));
}

function withDefinition(schema: z.ZodType, changes: object): z.ZodType {
  return described(schema.clone({ ...schema.def, ...changes }), schema.description);
}

function optionsOf(schema: z.ZodType): StructOptions {
  return (schema.def as StructDefinition).original;
}

function restruct(schema: z.ZodObject<Shape>, change: Change, options?: StructOptions): z.ZodType {
  return merged(
    asZod(struct(() => mapShape(schema.shape, change), { ...optionsOf(schema), ...options })),
    mergingOf(schema),
  );
}

/** Changes what a schema that is no object wraps (`same`), or holds in a list or map (`entry`). */
function mapInner(schema: z.ZodType, same: Change, entry: Change): z.ZodType {
  const { def } = (schema as unknown as z.core.$ZodTypes)._zod;
  const inner = (part: z.core.$ZodType): z.ZodType => same(part as z.ZodType, "");
  switch (def.type) {
    case "optional":
    case "nullable":
      return withDefinition(schema, { innerType: inner(def.innerType) });
    case "union":
      return withDefinition(schema, { options: def.options.map(inner) });
    case "lazy":
      return z.lazy(() => inner(def.getter()));
    case "array":
      return withDefinition(schema, { element: entry(def.element as z.ZodType, "*") });
    case "record":
      return withDefinition(schema, { valueType: entry(def.valueType as z.ZodType, "*") });
    default:
      return schema;
  }
}

function remembered(cache: WeakMap<z.ZodType, z.ZodType>, schema: z.ZodType, make: () => z.ZodType): z.ZodType {
  if (!cache.has(schema)) {
    const relaxed = make();
    // Relaxing it again gives itself, or a type that holds itself would have a new schema at every depth.
    cache.set(schema, relaxed).set(relaxed, relaxed);
  }
  return cache.get(schema) as z.ZodType;
}

const decodeOnlySchemas = /*#__PURE__*/ new WeakMap<z.ZodType, z.ZodType>();

function decodeOnlyStruct(schema: z.ZodObject<Shape>): z.ZodType {
  const { others } = optionsOf(schema);
  return restruct(schema, decodeOnly, {
    others: others && (() => decodeOnly(others())),
    mayLack: "all",
    validation: undefined,
  });
}

/** Checks only JSON types and field names, as the server does in a status or a template's metadata. */
export function decodeOnly(given: Schema): z.ZodType {
  const schema = asZod(given);
  return remembered(decodeOnlySchemas, schema, () => {
    if (schema instanceof z.ZodObject) return decodeOnlyStruct(schema as z.ZodObject<Shape>);
    if (schema instanceof z.ZodOptional) return described(optional(decodeOnly(schema.unwrap())), schema.description);
    const [member] = schema instanceof z.ZodEnum || schema instanceof z.ZodLiteral ? (schema._zod.values ?? []) : [];
    if (member !== undefined)
      return typeof member === "string" ? z.string() : typeof member === "number" ? z.int() : z.boolean();
    const relaxed = mapInner(schema, decodeOnly, (entry) =>
      "nullEntry" in schema.def && schema.def.nullEntry ? decodeOnly(entry) : decodeOnly(entry).nullable(),
    );
    // Free-form data has a check for the fields that the server prunes.
    return relaxed.def.checks?.length && relaxed.def.type !== "unknown"
      ? withDefinition(relaxed, { checks: [] })
      : relaxed;
  });
}

const preservingSchemas = /*#__PURE__*/ new WeakMap<z.ZodType, z.ZodType>();

/** Keeps unknown fields at and below the paths. `*` is any item or map value. */
export function preserveUnknown(given: Schema, paths: readonly (readonly string[])[]): z.ZodType {
  const schema = asZod(given);
  if (paths.length === 0) return schema;
  const preservesAll = paths.some((path) => path.length === 0);
  const part: Change = (inner, key) =>
    preserveUnknown(
      inner,
      preservesAll ? paths : paths.filter(([first]) => first === key).map((path) => path.slice(1)),
    );
  const make = (): z.ZodType => {
    if (!(schema instanceof z.ZodObject)) return mapInner(schema, (inner) => preserveUnknown(inner, paths), part);
    return restruct(schema, part, { others: optionsOf(schema).others ?? (preservesAll ? z.unknown : undefined) });
  };
  return preservesAll ? remembered(preservingSchemas, schema, make) : make();
}

/** A kind inside another object, where its `apiVersion` and `kind` go without saying. */
export function nested(given: Schema): z.ZodType {
  const schema = given as z.ZodObject<Shape>;
  const relax: Change = (field, name) => (name === "apiVersion" || name === "kind" ? optional(z.string()) : field);
  return restruct(schema, relax);
}
