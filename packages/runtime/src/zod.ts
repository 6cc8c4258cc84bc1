// What the groups' generated Zod schemas call. These modules reach the rest of the runtime by the package's name, so
// that the build does not split the main entry into more files for their sake.
export * from "./zod/collections.js";
export * from "./zod/facts.js";
export * from "./zod/fields.js";
export * from "./zod/relaxed.js";
export * from "./zod/scalars.js";
export type * from "./zod/schema-types.js";
export { isOriginal, mayLackOf, type StructDefinition, struct, validationOf } from "./zod/struct.js";
export { type ValueValidation, validated } from "./zod/value-validation.js";
