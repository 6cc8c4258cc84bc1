// What other packages may import from /internal.
export { checkPodCertificateRequestSpec } from "./rules/pod-requests.js";
export { checkClusterTrustBundle, trustAnchors } from "./rules/trust-bundles.js";
