// What compiling CRDs in memory needs. It is a separate entry so that checking manifests loads no other emitter.
export { shippedSpecifier } from "./emit/target.js";
export { loadValidators } from "./emit/validators/load.js";
export { nameNestedTypes } from "./link/nested-types.js";
export { loadCrds } from "./load/crd.js";
export { kindFacts } from "./lower/kind-facts.js";
export { type Library, libraryOf } from "./model/library.js";
export type { ApiPackage } from "./model/schema.js";
