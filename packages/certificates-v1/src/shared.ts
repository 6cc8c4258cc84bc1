// What other packages may import from /internal.
export {
  isAuthorityCertificate,
  isCertificate,
  isPublicKey,
  isSigningRequest,
  organizationsOf,
  signatureIntegers,
} from "./rules/der.js";
export { pemBlocks } from "./rules/signing-requests.js";
