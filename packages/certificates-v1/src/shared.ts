// What other packages may import from /internal.
export { decodeBytes, isAuthorityCertificate, isPublicKey, isSigningRequest } from "./rules/der.js";
export { pemBlocks } from "./rules/signing-requests.js";
