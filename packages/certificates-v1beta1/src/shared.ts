// What other packages may import from /internal. Their older releases may too, so a name is never removed.
export { checkPodCertificateRequestSpec, prefixedKey } from "./rules/pod-requests.js";
export { checkClusterTrustBundle, trustAnchors } from "./rules/trust-bundles.js";
