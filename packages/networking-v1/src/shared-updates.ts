// What other packages may import from /internal/updates.
export { checkServiceCIDRSpecUpdate } from "./updates/networking.js";
