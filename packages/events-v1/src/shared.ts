// What other packages may import from /internal.
export { checkEvent, verifySeries } from "./rules/event.js";
