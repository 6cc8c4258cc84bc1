// What other packages may import from /internal.
export { re2Pattern } from "./rules/schema-keywords.js";
