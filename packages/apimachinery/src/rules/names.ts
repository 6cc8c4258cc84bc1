// Rules for names. Each can be named in a constraint, or called by a rule with the path of a field.
import {
  isDns1035Label,
  isDnsLabel,
  isDnsSubdomain,
  isLabelValue,
  isQualifiedName,
  type Path,
  type RuleContext,
} from "@kubekinds/runtime/internal";

export { isDnsLabel, isDnsSubdomain, isLabelValue, isQualifiedName };

const LOWER_CASE = "lower-case letters, digits";
const ENDS = "starting and ending with a letter or digit";

export function dnsLabel(name: string, context: RuleContext, path: Path = ""): void {
  if (!isDnsLabel(name)) context.rule("dnsLabel").invalid(path, name, `be up to 63 ${LOWER_CASE} and "-", ${ENDS}`);
}

/** A DNS label that starts with a letter. */
export function dns1035Label(name: string, context: RuleContext, path: Path = ""): void {
  if (isDns1035Label(name)) return;
  context
    .rule("dns1035Label")
    .invalid(path, name, `be up to 63 ${LOWER_CASE} and "-", starting with a letter and ending with a letter or digit`);
}

export function dnsSubdomain(name: string, context: RuleContext, path: Path = ""): void {
  if (!isDnsSubdomain(name))
    context.rule("dnsSubdomain").invalid(path, name, `be up to 253 ${LOWER_CASE}, "-" and ".", each part ${ENDS}`);
}

/** Every name must be usable as one segment of a URL's path (IsValidPathSegmentName). */
export function pathSegment(name: string, context: RuleContext, path: Path = ""): void {
  if (/^\.\.?$|[/%]/.test(name))
    context.rule("pathSegment").invalid(path, name, 'have no "/" or "%", and not be "." or ".."');
}

export function qualifiedName(name: string, context: RuleContext, path: Path = ""): void {
  if (isQualifiedName(name)) return;
  context
    .rule("qualifiedName")
    .invalid(
      path,
      name,
      `be up to 63 letters, digits, "-", "_" and ".", ${ENDS}, after an optional prefix such as "example.com/"`,
    );
}

export function labelValue(value: string, context: RuleContext, path: Path = "", rule = "labelValue"): void {
  if (!isLabelValue(value))
    context.rule(rule).invalid(path, value, `be empty, or up to 63 letters, digits, "-", "_" and ".", ${ENDS}`);
}
