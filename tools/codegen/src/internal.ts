// load -> link -> lower -> emit. docs/architecture.md explains each stage.
export { emitJsonSchema } from "./emit/json-schema/index.js";
export { literal } from "./emit/literal.js";
export { emitStructures, objectCode, structureName } from "./emit/structures/index.js";
export { emitMerge, mergeExports } from "./emit/structures/merge.js";
export * from "./emit/target.js";
export { emitClasses } from "./emit/typescript/classes.js";
export { typeComment } from "./emit/typescript/jsdoc.js";
export { type TypeSchema, TypeSchemas } from "./emit/typescript/schema-objects.js";
export { emitValidatorDeclarations, emitValidators } from "./emit/validators/index.js";
export { emitZod } from "./emit/zod/index.js";
export { InputError, naming } from "./input-error.js";
export { type EarlierNames, nameNestedTypes, placesOf } from "./link/nested-types.js";
export { ownerOf, partition, withoutDefaults, withShipped } from "./link/ownership.js";
export { linkSharedTypes } from "./link/shared-types.js";
export { loadUserPackages } from "./link/user-packages.js";
export { loadCrds, type Source } from "./load/crd.js";
export { withKubernetesEncodings } from "./load/kubernetes-types.js";
export { type Definitions, isOpenApi, loadOpenApi, mergeDefinitions } from "./load/openapi.js";
export { lowerPackage } from "./lower/index.js";
export { kindFacts } from "./lower/kind-facts.js";
export type { LoweredType } from "./lower/schema.js";
export { atRelease } from "./model/at-release.js";
export {
  type Library,
  libraryOf,
  minorOf,
  referencedPackages,
  releasesOf,
  type Selection,
  splitRef,
} from "./model/library.js";
export type * from "./model/schema.js";
export {
  mapSchemas,
  mapValues,
  sortedByKey,
  withoutDescriptions,
  withoutUndefined,
} from "./model/visit.js";
