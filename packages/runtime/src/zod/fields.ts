// What stands around a field's schema. A field is a `ZodOptional` exactly where its interface has it optional, so that
// `unwrap` is there wherever the compiler offers it.
import * as z from "zod";
import { asZod, beforeParsing, type Schema, subclass } from "./subclass.js";

const Optional = /*#__PURE__*/ subclass<z.ZodOptional>("KubernetesOptional", z.ZodOptional, (schema, { innerType }) => {
  if (innerType._zod.def.type !== "nullable") beforeParsing(schema, (input) => input ?? undefined);
});

/** Null counts as absent, unless the schema is `nullable`. */
export function optional(schema: Schema): z.ZodType {
  return new Optional({ type: "optional", innerType: asZod(schema) });
}

const Required = /*#__PURE__*/ subclass<z.ZodOptional>("KubernetesRequired", z.ZodOptional, (schema, { innerType }) => {
  Object.assign(schema._zod, { optin: undefined, optout: undefined });
  schema._zod.parse = (payload, context) => innerType._zod.run(payload, context);
});

/** A field that is optional in the interface, though the server insists on it. */
export function required(schema: Schema): z.ZodType {
  return new Required({ type: "optional", innerType: asZod(schema) });
}

export function nullable(schema: Schema): z.ZodType {
  return z.nullable(asZod(schema));
}

export function union(forms: Schema[]): z.ZodType {
  return z.union(forms.map(asZod));
}

/** For a schema that was just made, and so needs no copy. */
export function described(schema: Schema, description: string | undefined): z.ZodType {
  const known = z.globalRegistry.get(asZod(schema));
  if (description) z.globalRegistry.add(asZod(schema), { ...known, description });
  return asZod(schema);
}
