// Lowers any value but a struct, which is always a named type and is met here only as a reference.
import { OBJECT_META, resolveRef } from "../model/library.js";
import type { Schema } from "../model/schema.js";
import { withoutUndefined } from "../model/visit.js";
import { lowerNested, valueKeywords } from "./keywords.js";
import { outlineOfCopy } from "./merging.js";
import { nullEntry, resolved } from "./presence.js";
import type { Annotations, Context, Leaf, LoweredSchema } from "./schema.js";

const ANNOTATION =
  /^(alias|description|deprecated|addedIn|nullable|default|serverDefault|enumSpans|since|until|x-kubernetes-.*)$/;

const GO_STRINGS: Map<string | undefined, Leaf> = new Map([
  ["byte", "bytes"],
  ["time", "time"],
  ["date-time", "time"],
  ["micro-time", "microTime"],
]);

export function annotationsOf(schema: Schema): Annotations {
  const annotations: Record<string, unknown> = {};
  for (const keyword in schema) if (ANNOTATION.test(keyword)) annotations[keyword] = schema[keyword as keyof Schema];
  return annotations;
}

/** A part of a value that its schema says nothing about. */
export function freeForm({ prunesValues }: Schema = {}): LoweredSchema {
  return { decodeAs: prunesValues ? "fieldless" : "any", onNull: "keep", acceptsNull: true };
}

function leafOf({ type, format }: Schema, { isCustom }: Context): Leaf {
  if (type === "string") return (!isCustom && GO_STRINGS.get(format)) || "string";
  if (type === "integer") return format === "int32" ? "int32" : "int64";
  if (type === "number" || type === "boolean") return type;
  if (format === "int-or-string") return isCustom ? "int64OrString" : "int32OrString";
  return format === "quantity" && !isCustom ? "quantity" : "any";
}

function lowerEntry(entry: Schema, container: "list" | "map", context: Context): LoweredSchema {
  return Object.assign(lowerValue(entry, context), nullEntry(entry, container, context));
}

function listOf({ items }: Schema, context: Context): LoweredSchema {
  return { type: "array", decodeAs: "list", items: items ? lowerEntry(items, "list", context) : freeForm() };
}

function mapOf(schema: Schema, context: Context): LoweredSchema {
  const values = schema.additionalProperties && lowerEntry(schema.additionalProperties, "map", context);
  return { type: "object", decodeAs: "map", additionalProperties: values ?? freeForm(schema) };
}

/** A CRD's schema with no type takes any value. What it says of fields holds for an object, and of items for a list. */
function untyped(schema: Schema, asObject: LoweredSchema, context: Context): LoweredSchema {
  return { decodeAs: "union", union: [asObject, listOf(schema, context), { decodeAs: "scalar" }] };
}

function reference(ref: string, { embedding, nullable, alias }: Schema, context: Context): LoweredSchema {
  const { owner, name, type } = resolveRef(ref, context.owner, context.library);
  const $ref = `${owner.name}#${name}`;
  if (embedding) {
    const { release, narrower, wider } = embedding;
    const level = context.owner.embeddedPods === "complete" && ref !== OBJECT_META ? "full" : "decode";
    return {
      $ref,
      embedding: { release, level, wider, merging: outlineOfCopy(narrower) },
      narrower: narrower && lowerNested(narrower, context),
    };
  }
  if (!context.isCustom) return { $ref };
  if (owner.decoding === "go") return { $ref, builtIn: true };
  if (type.type) return nullable && type.enum ? { $ref, enum: type.enum, ratcheting: true } : { $ref };
  // The named type is the object's form, and the keywords hold for the other forms too.
  const { required: _required, cel: _cel, ...keywords } = valueKeywords(type, context);
  return { ...keywords, ...untyped(type, { $ref, alias, type: "object" }, context) };
}

function structureOf(schema: Schema, context: Context): LoweredSchema {
  const { $ref, type } = schema;
  if ($ref) return reference($ref, schema, context);
  if (type === "array") return listOf(schema, context);
  if (type === "object") return mapOf(schema, context);
  const decodeAs = leafOf(schema, context);
  if (decodeAs !== "any") return { type, decodeAs };
  if (context.isCustom) {
    const hasParts = schema.items ?? schema.additionalProperties ?? schema.prunesValues;
    return hasParts ? untyped(schema, mapOf(schema, context), context) : { decodeAs };
  }
  const union = (schema.anyOf ?? schema.oneOf)?.map((form) =>
    withoutUndefined({ ...lowerValue(form, context), type: resolved(form, context).type }),
  );
  return union ? { decodeAs: "union", union } : { decodeAs };
}

export function lowerValue(schema: Schema, context: Context): LoweredSchema {
  return withoutUndefined(
    Object.assign(valueKeywords(schema, context), annotationsOf(schema), structureOf(schema, context)),
  );
}
