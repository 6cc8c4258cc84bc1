import { isDnsLabel, isDnsSubdomain, memberNamedBy, qualifiedName } from "@kubekinds/apimachinery/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IMutatingAdmissionPolicySpec, IMutation, IValidatingAdmissionPolicySpec } from "../../generated/types.js";
import { verifyPolicyExpressions } from "./compilation.js";
import { mutableOperations } from "./matching.js";

function isWord(text: string): boolean {
  return isDnsLabel(text) && /^[a-z]/.test(text);
}

export function groupAndVersion(apiVersion: string, report: Report): void {
  const slash = apiVersion.indexOf("/");
  if (!isWord(apiVersion.slice(slash + 1)) || (slash > 0 && !isDnsSubdomain(apiVersion.slice(0, slash))))
    report.invalid("", apiVersion, 'be such as "v1" or "example.com/v1"');
}

export function parameterKind(kind: string, report: Report): void {
  if (!isWord(kind.toLowerCase())) report.invalid("", kind, 'be up to 63 letters, digits and "-", such as "ConfigMap"');
}

export function checkValidatingAdmissionPolicySpec(spec: Wire<IValidatingAdmissionPolicySpec>, report: Report): void {
  if (!spec.validations?.length && !spec.auditAnnotations?.length)
    report.required("validations", "unless auditAnnotations is set");
  verifyPolicyExpressions(spec, report);
}

/** In the audit log, the policy's name is the key's prefix, so it has none of its own. */
export function auditKey(key: string, report: Report): void {
  if (key.includes("/")) report.invalid("", key, 'have no "/"');
  else qualifiedName(key, report);
}

export function checkMutatingAdmissionPolicySpec(spec: Wire<IMutatingAdmissionPolicySpec>, report: Report): void {
  if (spec.matchConstraints) report.within("matchConstraints", spec.matchConstraints, mutableOperations);
  verifyPolicyExpressions(spec, report);
}

export function checkMutation(mutation: Wire<IMutation>, report: Report): void {
  memberNamedBy(mutation, report, "patchType", { ApplyConfiguration: "applyConfiguration", JSONPatch: "jsonPatch" });
}
