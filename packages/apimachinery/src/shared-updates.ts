// What other packages may import from /internal/updates.
export { decodeQuantity, decodeTime, roundResources } from "./defaults/scalars.js";
export { checkObjectMetaUpdate } from "./updates/metadata.js";
