// What the groups' generated Zod schemas call. These modules reach the rest of the runtime by the package's name, so
// that the build does not split the main entry into more files for their sake.
export { type Demands, demanding } from "./zod/demands.js";
export { decoded, nested, opened } from "./zod/derived.js";
export { map, type ObjectSchema, object } from "./zod/objects.js";
export * from "./zod/scalars.js";
