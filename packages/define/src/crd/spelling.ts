import type { IJSONSchemaProps } from "@kubekinds/apiextensions-v1";
import { mapParts, mapValues, type Schema, withoutUndefined } from "@kubekinds/codegen/internal/compile";
import { toPlain } from "@kubekinds/runtime/internal";

/** A CRD wants each key of a list to be required or to have a default, and only now is it known which are required. */
function withFinalFields({ absent = [], serverDefault: _serverDefault, properties, ...schema }: Schema): Schema {
  if (!properties) return schema;
  const kept = mapValues(properties, (field, name) => {
    if (absent.includes(name)) return undefined;
    return schema.required?.includes(name) ? field : { ...field, default: field.default ?? field.serverDefault };
  });
  return { ...schema, properties: withoutUndefined(kept) as Schema["properties"] };
}

function respell(given: Schema): Schema {
  const schema = mapParts(withFinalFields(given), respell);
  // To the server null fits no enum, not even one that lists it. It does not try a null against a junctor.
  if (schema.nullable && schema.enum)
    Object.assign(schema, { enum: undefined, allOf: [...(schema.allOf ?? []), { enum: schema.enum }] });
  // `kubectl explain` takes an `allOf` of one schema for a reference, and shows any type as an object.
  if (schema.allOf?.length === 1) schema.allOf = [...schema.allOf, {}];
  // The server lets a list pass for a string that has a format. No list has this many items and this few.
  if (schema.type === "string" && schema.format) Object.assign(schema, { minItems: 1, maxItems: 0 });
  if (schema.format !== "int-or-string") return schema;
  return Object.assign(schema, { format: undefined, "x-kubernetes-int-or-string": true });
}

/** A schema of the generator's model, as a CRD spells it. The result shares nothing with it. */
export function asInCrd(schema: Schema): IJSONSchemaProps {
  return toPlain(respell(schema)) as IJSONSchemaProps;
}
