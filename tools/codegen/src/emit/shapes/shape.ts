// What level "schema" demands of each type, with the server's habits already worked in. The emitters for Zod, JSON
// Schema and Pydantic only spell these shapes, which is why they agree.
import { allowedValues, isRequired, levelOf } from "../../model/behaviour.js";
import { dereference, type Library, OBJECT_META, resolveRef, type Target } from "../../model/library.js";
import type { ApiPackage, NamedType, Schema } from "../../model/schema.js";
import { type Demands, joined, openDemands, ownDemands } from "./demands.js";
import { type Scalar, scalarOf } from "./scalars.js";

/** How a place departs from the type that stands there. */
export interface Leeway {
  /** Only JSON types and field names are checked: no required fields, enums or bounds. */
  decoded?: boolean;
  /** Paths below which unknown fields pass. `*` is any item or map value. */
  open?: string[][];
}

export type Value = { nullable?: boolean; demands?: Demands } & (
  | { sort: "scalar"; scalar: Scalar }
  | { sort: "enum"; values: (string | number | boolean)[] }
  | { sort: "list" | "map"; entry: Value }
  | { sort: "union"; options: Value[] }
  | ({ sort: "ref"; target: Target } & Leeway)
);

export interface Field {
  name: string;
  value: Value;
  required: boolean;
  /** On a kind's `apiVersion` and `kind`: the value that it has at the top of a manifest. */
  fixed?: string;
  schema: Schema;
}

export interface Struct {
  sort: "struct";
  fields: Field[];
  /** The values of fields that are not listed. Without it, they are refused. */
  others?: Value;
  demands?: Demands;
}

interface Place extends Leeway {
  owner: ApiPackage;
  library: Library;
}

const ANYTHING: Value = { sort: "scalar", scalar: "any", nullable: true };

function isOpen({ open }: Leeway): boolean {
  return !!open?.some((path) => path.length === 0);
}

function below(place: Place, key: string): Place {
  const open = place.open?.filter(([first]) => first === key || first === "*").map((path) => path.slice(1));
  return isOpen(place) ? place : { ...place, open: open?.length ? open : undefined };
}

/** The enum, if it can stand as the value's type. */
function enumOf({ enum: values, type }: Schema): (string | number | boolean)[] | undefined {
  const fits = (value: unknown): value is string | number | boolean =>
    type === "integer" ? Number.isInteger(value) : type !== "number" && typeof value === type && type !== "object";
  const members = values?.filter(fits);
  return members?.length ? [...new Set(members)] : undefined;
}

/** Go reads a null entry as the zero value, which then has to pass. A CRD drops it from a map, or takes its default. */
function takesNull(entry: Schema, inList: boolean, place: Place): boolean {
  const { schema } = dereference(entry, place.owner, place.library);
  if (place.owner.decoding === "crd") return !inList || entry.default !== undefined || !(schema.type ?? schema.format);
  if (place.decoded) return true;
  if (schema.enum) return schema.enum.some((value) => !value);
  const fields = Object.entries(schema.properties ?? {});
  return schema.format !== "time" && !fields.some(([name, field]) => isRequired(schema, name, field));
}

function collection(sort: "list" | "map", entry: Schema | undefined, place: Place): Value {
  if (!entry) return { sort, entry: ANYTHING };
  const nullable = entry.nullable || takesNull(entry, sort === "list", place);
  return { sort, entry: { ...valueShape(entry, below(place, "*")), nullable } };
}

function reference(ref: string, { embedding }: Schema, { owner, library, decoded, open }: Place): Value {
  // Nothing is known of what a user's operator does with a container or a volume: it may be only a patch.
  const isBareCopy = !!embedding && (ref === OBJECT_META || owner.origins.length === 0);
  const paths = [...(open ?? []), ...(embedding?.wider ?? [])];
  const target = resolveRef(ref, owner, library);
  return { sort: "ref", target, decoded: decoded || isBareCopy, open: paths.length > 0 ? paths : undefined };
}

function bareValue(schema: Schema, place: Place): Value {
  if (schema.$ref) return reference(schema.$ref, schema, place);
  if (schema.type === "array") return collection("list", schema.items, place);
  if (schema.type === "object") return collection("map", schema.additionalProperties, place);
  const values = !place.decoded && enumOf(schema);
  if (values) return { sort: "enum", values };
  const scalar = scalarOf(schema, place.owner);
  const options = scalar === "any" && place.owner.decoding === "go" && (schema.anyOf ?? schema.oneOf);
  return options
    ? { sort: "union", options: options.map((option) => valueShape(option, place)) }
    : { sort: "scalar", scalar };
}

function valueShape(schema: Schema, place: Place): Value {
  const value = bareValue(schema, place);
  if (place.decoded) return value;
  const own = ownDemands(value.sort === "enum" ? { ...schema, enum: undefined } : schema, place.owner);
  const narrower = schema.embedding?.narrower;
  return { ...value, demands: joined(own, narrower && openDemands(narrower)) };
}

function fieldOf(type: NamedType, name: string, schema: Schema, outer: Place): Field {
  const isCustom = outer.owner.decoding === "crd";
  const level = levelOf(outer.owner, type, name, schema);
  const place: Place = {
    ...below(outer, name),
    decoded: outer.decoded || level === "decode" || level === "names",
    ...(schema.constraint?.lenient && { open: [[]] }),
  };
  const values = allowedValues(type, name, schema);
  const enforced = schema.items ? { ...schema, items: { ...schema.items, enum: values } } : { ...schema, enum: values };
  const isDemanded = isCustom
    ? !!type.required?.includes(name) && schema.default === undefined
    : isRequired(type, name, schema);
  const required = isDemanded && !outer.decoded;
  const nullable = isCustom && schema.nullable ? !schema.enum || place.decoded : !required;
  const fixed = name === "apiVersion" || name === "kind" ? type.kind?.[name] : undefined;
  return { name, value: { ...valueShape(isCustom ? schema : enforced, place), nullable }, required, fixed, schema };
}

export function shapeOf({ type, owner }: Target, library: Library, { decoded, open }: Leeway = {}): Struct | Value {
  const place: Place = { owner, library, decoded, open };
  if (!type.properties) return valueShape(type, place);
  const keepsOthers = type["x-kubernetes-preserve-unknown-fields"] || type.prunesValues || isOpen(place);
  const others = type.additionalProperties && { ...valueShape(type.additionalProperties, place), nullable: true };
  return {
    sort: "struct",
    fields: Object.entries(type.properties).map(([name, field]) => fieldOf(type, name, field, place)),
    others: others ?? (keepsOthers ? ANYTHING : undefined),
    demands: decoded ? undefined : ownDemands(type, owner),
  };
}
