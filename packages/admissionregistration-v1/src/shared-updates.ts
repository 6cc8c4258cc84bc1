// What other packages may import from /internal/updates.
export {
  checkMutatingAdmissionPolicySpecUpdate,
  checkValidatingAdmissionPolicySpecUpdate,
} from "./updates/admission.js";
