// What other packages may import from /internal.
export { provisionerName, volumeAttributes } from "./rules/classes.js";
