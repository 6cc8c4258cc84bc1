// What compiling CRDs in memory needs. It is a separate entry so that checking manifests loads no other emitter.
export { shippedSpecifier, validatorName } from "./emit/target.js";
export { emitValidatorScript, type ValidatorScript } from "./emit/validators/ajv.js";
export { InputError } from "./input-error.js";
export { nameNestedTypes } from "./link/nested-types.js";
export { loadCrds } from "./load/crd.js";
export { kindFacts } from "./lower/kind-facts.js";
export { type Library, libraryOf } from "./model/library.js";
export type { ApiPackage, Schema } from "./model/schema.js";
export * from "./model/visit.js";
