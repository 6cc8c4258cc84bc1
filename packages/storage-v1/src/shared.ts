// What other packages may import from /internal.
export { driverParameters, provisionerName, volumeAttributes } from "./rules/classes.js";
