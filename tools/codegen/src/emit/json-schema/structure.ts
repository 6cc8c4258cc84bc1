// Spells a lowered schema as plain JSON Schema. Definitions take null, as most fields do, and the few references that do
// not say so.
import { ownValue } from "@kubekinds/runtime/internal";
import type { LoweredSchema, LoweredType, Relaxation } from "../../lower/schema.js";
import { minorOf } from "../../model/library.js";
import { withoutUndefined } from "../../model/visit.js";
import { type Field, fieldsOf } from "../fields.js";
import { portableValidation } from "../portable-patterns.js";
import { enumMembers, valueValidationOf } from "../value-validation.js";
import { both, fieldSchemas, type JsonSchema, type JsonType, leafSchema, NULL, typed } from "./keywords.js";
import { type Structural, UNKNOWN, validationSchema } from "./value-validation.js";

export interface References {
  resolve(ref: string, relaxation?: Relaxation): LoweredType;
  /** These two give a `$ref`, and add its definition to the document. */
  use(ref: string, relaxation?: Relaxation): JsonSchema;
  useFieldless(): JsonSchema;
}

/** What editors show. */
function annotations({ description, since, until, deprecated, default: fallback }: LoweredSchema): JsonSchema {
  const releases = [since && `Since Kubernetes ${since}.`, until && `Gone in Kubernetes 1.${minorOf(until) + 1}.`];
  const text = [description, ...releases].filter(Boolean).join("\n\n");
  return withoutUndefined({ description: text || undefined, deprecated, default: fallback });
}

function structuralOf(start: LoweredSchema, references: References): Structural {
  let schema = start;
  while (schema.$ref) schema = references.resolve(schema.$ref, schema.relaxation);
  const { type, properties, items, additionalProperties } = schema;
  const entry = (): Structural => {
    const part = items ?? additionalProperties;
    return part ? structuralOf(part, references) : UNKNOWN;
  };
  const field = (name: string): Structural => {
    const part = ownValue(properties, name);
    return part ? { ...structuralOf(part, references), keepsNull: part.nullable } : entry();
  };
  return { type, entry, field };
}

function structSchema(struct: LoweredSchema, isRoot: boolean, references: References): JsonSchema {
  const fields = fieldsOf(struct);
  const fieldSchema = ({ schema }: Field): JsonSchema => ({
    ...annotations(schema),
    ...(isRoot && schema.fixed ? { type: "string", enum: [schema.fixed] } : valueSchema(schema, references)),
  });
  const required = fields.filter((field) => field.required || (isRoot && field.schema.fixed)).map(({ name }) => name);
  return {
    ...typed("object", !isRoot),
    required: required.length > 0 ? required : undefined,
    ...fieldSchemas(fields.map((field) => [field.name, fieldSchema(field)])),
    additionalProperties: struct.additionalProperties && valueSchema(struct.additionalProperties, references),
  };
}

function structureOf(schema: LoweredSchema, nullable: boolean | undefined, references: References): JsonSchema {
  const part = (inner: LoweredSchema | false | undefined): JsonSchema => valueSchema(inner || {}, references);
  if (schema.$ref) {
    const reference = references.use(schema.$ref, schema.relaxation);
    if (nullable && !valueValidationOf(schema)) return reference;
    // Draft 7 ignores the keywords beside a $ref.
    const { type } = structuralOf(schema, references);
    return { ...(type ? typed(type, nullable) : !nullable && { not: NULL }), allOf: [reference] };
  }
  const members = enumMembers(schema);
  if (members) return { ...typed(schema.type as JsonType, nullable), enum: [...members, ...(nullable ? [null] : [])] };
  switch (schema.decodeAs) {
    case "list":
      return { ...typed("array", nullable), items: part(schema.items) };
    case "map":
      return { ...typed("object", nullable), additionalProperties: part(schema.additionalProperties) };
    case "union":
      return { anyOf: [...(schema.union ?? []).map(part), ...(nullable ? [NULL] : [])] };
    case "fieldless":
      return references.useFieldless();
    default:
      return leafSchema(schema, nullable);
  }
}

function validated(
  structure: JsonSchema,
  schema: LoweredSchema,
  nullable: boolean,
  references: References,
): JsonSchema {
  const validation = portableValidation(valueValidationOf(schema));
  const bare = withoutUndefined(structure);
  return validation ? both(bare, validationSchema(validation, structuralOf(schema, references), nullable)) : bare;
}

function valueSchema(schema: LoweredSchema, references: References, nullable = !!schema.acceptsNull): JsonSchema {
  return validated(structureOf(schema, nullable, references), schema, nullable, references);
}

export function namedSchema(type: LoweredType, isRoot: boolean, references: References): JsonSchema {
  const { default: _default, ...told } = annotations(type);
  const spelt =
    type.decodeAs === "struct"
      ? validated(structSchema(type, isRoot, references), type, !isRoot, references)
      : valueSchema(type, references, true);
  return { title: type.title, ...told, ...spelt };
}
