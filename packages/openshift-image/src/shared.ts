// What other packages may import from /internal.
export { imageReference, imageStreamName, streamAndTag } from "./rules/images.js";
