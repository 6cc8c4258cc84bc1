import { type Library, resolveRef } from "./library.js";
import type { ApiPackage, Schema } from "./schema.js";
import { mapParts } from "./visit.js";

const AS_IN_A_CRD: Record<string, string> = { quantity: "int-or-string", time: "date-time", "micro-time": "date-time" };

/** Returns a function that undoes linking: it gives a schema with no references, as a CRD would spell it. */
export function inliner(library: Library): (schema: Schema, from: ApiPackage) => Schema {
  const done = new Map<Schema, Schema>();
  const inline = (schema: Schema, from: ApiPackage): Schema => {
    if (!schema.$ref) {
      const format =
        schema.format && Object.hasOwn(AS_IN_A_CRD, schema.format) ? AS_IN_A_CRD[schema.format] : undefined;
      return { ...mapParts(schema, (part) => inline(part, from)), ...(format && { format }) };
    }
    const { $ref, embedding: _embedding, ...site } = schema;
    const { type, owner } = resolveRef($ref, from, library);
    if (!done.has(type)) {
      // A type that contains itself is free-form from there on.
      done.set(type, { "x-kubernetes-preserve-unknown-fields": true });
      done.set(type, inline(type, owner));
    }
    return { ...done.get(type), ...site };
  };
  return inline;
}
