// What other packages may import from /internal.
export { duration } from "./rules/durations.js";
