import { memberNamedBy, qualifiedName } from "@kubekinds/apimachinery/internal";
import { isReservedWord } from "@kubekinds/cel/internal";
import {
  exactlyOne,
  isDns1035Label,
  isDnsSubdomain,
  maxSize,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type {
  IMutatingAdmissionPolicySpec,
  IMutation,
  IParamRef,
  IValidatingAdmissionPolicySpec,
} from "../../generated/types.js";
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

export function checkParamRef(reference: Wire<IParamRef>, context: RuleContext): void {
  exactlyOne(reference, context, ["name", "selector"]);
}

export function denyOrWarn(actions: string[], context: RuleContext): void {
  if (actions.includes("Deny") && actions.includes("Warn"))
    context.error("invalid", "", 'has both "Deny" and "Warn"; keep one of them');
}

// Rules for the text of a policy's expressions, messages and variable names.

export function notBlank(text: string, context: RuleContext): void {
  if (text && !text.trim()) context.invalid("", text, "have more than white space");
}

export function oneLine(message: string, context: RuleContext): void {
  notBlank(message, context);
  if (/[\n\r]/.test(message.trim())) context.invalid("", message, "be one line");
}

export function celIdentifier(name: string, context: RuleContext): void {
  if (isReservedWord(name)) context.invalid("", name, "not be a word that CEL reserves");
  else if (!/^[a-z_]\w*$/i.test(name))
    context.invalid("", name, 'be letters, digits and "_", not starting with a digit');
}

export function auditExpression(expression: string, context: RuleContext): void {
  notBlank(expression, context);
  maxSize(expression.trim(), context, 5 * 1024);
}
