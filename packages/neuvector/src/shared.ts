// What other packages may import from /internal. Their older releases may too, so a name is never removed.
export { re2Pattern } from "./rules/formats.js";
