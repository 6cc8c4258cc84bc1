// A separate entry, because it loads the TypeScript compiler and validating against CRDs has no need of that.

export { emitMerge, mergeExports } from "./emit/structures/merge.js";
export { emitClasses } from "./emit/typescript/classes.js";
export { readEarlierNames } from "./emit/typescript/earlier-names.js";
export { emitInterfaces } from "./emit/typescript/interfaces.js";
