// The server checks a type less strictly in some places than in others. These make the schema for such a place from
// the type's own, so that no package carries a second copy.
import * as z from "zod";
import { type ObjectDefinition, object, type Shape } from "./objects.js";

type Change = (part: z.ZodType, key: string) => z.ZodType;

function mapShape(shape: Shape, change: Change): Shape {
  return Object.fromEntries(Object.entries(shape).map(([name, field]) => [name, change(field, name)]));
}

function withDefinition(schema: z.ZodType, changes: object): z.ZodType {
  return schema.clone({ ...schema.def, ...changes });
}

function othersOf({ catchall }: ObjectDefinition): (() => z.ZodType) | undefined {
  return catchall && catchall._zod.def.type !== "never" ? () => catchall as z.ZodType : undefined;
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
  if (!cache.has(schema)) cache.set(schema, make());
  return cache.get(schema) as z.ZodType;
}

const decodedSchemas = /*#__PURE__*/ new WeakMap<z.ZodType, z.ZodType>();

/** Checks only JSON types and field names, as the server does in a status or a template's metadata. */
export function decoded(schema: z.ZodType): z.ZodType {
  return remembered(decodedSchemas, schema, () => {
    if (schema instanceof z.ZodObject) {
      const others = othersOf(schema.def);
      const unset: Change = (field) => (field instanceof z.ZodOptional ? decoded(field) : decoded(field).nullish());
      return object(() => mapShape(schema.shape, unset), others && (() => decoded(others())));
    }
    const [member] = schema instanceof z.ZodEnum || schema instanceof z.ZodLiteral ? (schema._zod.values ?? []) : [];
    if (member === undefined) {
      const loosened = mapInner(schema, decoded, (entry) => decoded(entry).nullable());
      return loosened.def.checks?.length ? withDefinition(loosened, { checks: [] }) : loosened;
    }
    return typeof member === "string" ? z.string() : typeof member === "number" ? z.int() : z.boolean();
  });
}

const openSchemas = /*#__PURE__*/ new WeakMap<z.ZodType, z.ZodType>();

/** Keeps unknown fields at and below the paths. `*` is any item or map value. */
export function opened(schema: z.ZodType, paths: readonly (readonly string[])[]): z.ZodType {
  if (paths.length === 0) return schema;
  const isOpen = paths.some((path) => path.length === 0);
  const part: Change = (inner, key) =>
    opened(inner, isOpen ? paths : paths.filter(([first]) => first === key).map((path) => path.slice(1)));
  const make = (): z.ZodType => {
    if (!(schema instanceof z.ZodObject)) return mapInner(schema, (inner) => opened(inner, paths), part);
    return object(() => mapShape(schema.shape, part), othersOf(schema.def) ?? (isOpen ? z.unknown : undefined));
  };
  return isOpen ? remembered(openSchemas, schema, make) : make();
}

/** A kind inside another object, where its `apiVersion` and `kind` go without saying. */
export function nested(schema: z.ZodType): z.ZodType {
  const definition = schema.def as ObjectDefinition;
  const loosen: Change = (field, name) => (name === "apiVersion" || name === "kind" ? z.string().nullish() : field);
  return object(() => mapShape(definition.shape, loosen), othersOf(definition), definition.whole?.demands);
}
