// What other packages may import from /internal.
export { verifySeries } from "./rules/event.js";
