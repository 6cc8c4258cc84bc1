// What runs a user's module: jiti, with the TypeScript that is already here in place of its 1.5 MB of Babel.
export { createJiti, type Jiti } from "jiti";
export { type CompiledModule, compileModule } from "./modules/compile.js";
export type { Part, Range, Site } from "./modules/instrument.js";
export type { Named } from "./modules/linking.js";
export { mappedPaths } from "./modules/project-options.js";
export type { Comment, Token } from "./modules/tokens.js";
