// What other packages may import from /internal.
export { celTypeOf } from "./rules/schema-cel.js";
export { re2Pattern, usesOldSelf } from "./rules/schema-keywords.js";
export { parseFieldPath } from "./rules/schema-tree.js";
