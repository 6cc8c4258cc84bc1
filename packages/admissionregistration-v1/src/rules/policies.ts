import { isDnsSubdomain, memberNamedBy, qualifiedName } from "@kubekinds/apimachinery/internal";
import { isDns1035Label, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IMutatingAdmissionPolicySpec, IMutation, IValidatingAdmissionPolicySpec } from "../../generated/types.js";
import { verifyPolicyExpressions } from "./compilation.js";
import { mutableOperations } from "./matching.js";

export function groupAndVersion(apiVersion: string, context: RuleContext): void {
  const slash = apiVersion.indexOf("/");
  if (!isDns1035Label(apiVersion.slice(slash + 1)) || (slash > 0 && !isDnsSubdomain(apiVersion.slice(0, slash))))
    context.invalid("", apiVersion, 'be such as "v1" or "example.com/v1"');
}

export function parameterKind(kind: string, context: RuleContext): void {
  if (!isDns1035Label(kind.toLowerCase()))
    context.invalid("", kind, 'be up to 63 letters, digits and "-", such as "ConfigMap"');
}

export function checkValidatingAdmissionPolicySpec(
  spec: Wire<IValidatingAdmissionPolicySpec>,
  context: RuleContext,
): void {
  if (!spec.validations?.length && !spec.auditAnnotations?.length)
    context.required("validations", "unless auditAnnotations is set");
  verifyPolicyExpressions(spec, context);
}

/** In the audit log, the policy's name is the key's prefix, so it has none of its own. */
export function auditKey(key: string, context: RuleContext): void {
  if (key.includes("/")) context.invalid("", key, 'have no "/"');
  else qualifiedName(key, context);
}

export function checkMutatingAdmissionPolicySpec(spec: Wire<IMutatingAdmissionPolicySpec>, context: RuleContext): void {
  if (spec.matchConstraints) context.within("matchConstraints", spec.matchConstraints, mutableOperations);
  verifyPolicyExpressions(spec, context);
}

export function checkMutation(mutation: Wire<IMutation>, context: RuleContext): void {
  memberNamedBy(mutation, context, "patchType", { ApplyConfiguration: "applyConfiguration", JSONPatch: "jsonPatch" });
}
