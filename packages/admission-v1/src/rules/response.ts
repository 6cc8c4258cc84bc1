import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IAdmissionResponse } from "../../generated/types.js";

/** The server takes an answer that breaks this for a failed call: VerifyAdmissionResponse in k8s.io/apiserver. */
export function checkAdmissionResponse({ patch, patchType }: Wire<IAdmissionResponse>, context: RuleContext): void {
  if (patch && !patchType) context.required("patchType", "with a patch");
  if (patchType && !patch) context.required("patch", "with a patchType");
}
