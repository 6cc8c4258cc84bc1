// What other packages may import from /internal.
export { checkSubject } from "./rules/bindings.js";
