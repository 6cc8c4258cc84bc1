// What other packages may import from /internal.
export { candidateName, checkLeaseCandidateSpec, leaseStrategy } from "./rules/candidates.js";
