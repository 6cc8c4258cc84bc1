// What other packages may import from /internal/updates. Their older releases may too, so a name is never removed.
export { decodeQuantity, roundResources } from "./defaults/scalars.js";
export { checkObjectMetaUpdate, SELECTOR_VALUES } from "./updates/metadata.js";
