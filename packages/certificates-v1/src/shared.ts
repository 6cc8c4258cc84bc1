// What other packages may import from /internal. Their older releases may too, so a name is never removed.
export { decodeBytes, isAuthorityCertificate, isPublicKey, isSigningRequest } from "./rules/der.js";
export { pemBlocks } from "./rules/pem.js";
