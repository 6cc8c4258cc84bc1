// The kinds that have a say in the admission of others. A set with none of them needs none of the admission code.
import type { Fields } from "@kubekinds/runtime/internal";
import { mapAt } from "../field-patterns.js";
import type { Identity } from "../member.js";

export const POLICY = "ValidatingAdmissionPolicy.admissionregistration.k8s.io";
export const POD_SECURITY_LABEL = "pod-security.kubernetes.io/";

export function governsOthers({ groupKind }: Identity, object: Fields): boolean {
  if (groupKind !== "Namespace")
    return groupKind === "LimitRange" || groupKind === "ResourceQuota" || groupKind === POLICY;
  return Object.keys(mapAt(object, "metadata", "labels")).some((key) => key.startsWith(POD_SECURITY_LABEL));
}
