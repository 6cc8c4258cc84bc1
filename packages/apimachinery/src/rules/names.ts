// Rules for names. Each can be named in a constraint, or called by a rule with the path of a field.
import {
  isDns1035Label,
  isDnsLabel,
  isDnsSubdomain,
  isLabelValue,
  isQualifiedName,
  type Path,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IObjectMeta } from "../../generated/types.js";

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

// The names of controllers, drivers and signers.

export function isDriverName(name: string): boolean {
  return name.length <= 63 && isDnsSubdomain(name.toLowerCase());
}

/** The name of a CSI driver or a device driver. */
export function driverName(name: string, context: RuleContext, path: Path = ""): void {
  if (!isDriverName(name)) context.invalid(path, name, 'be a domain of up to 63 characters, such as "gpu.example.com"');
}

export function controllerName(name: string, context: RuleContext, path: Path = ""): void {
  const [, domain = ""] = /^([^/]*)\/[-\w/.~%!$&'()*+,;=:]+$/.exec(name) ?? [];
  if (!isDnsSubdomain(domain))
    context.invalid(path, name, 'be a lower-case domain and a path, such as "example.com/controller"');
}

export function signerName(name: string, context: RuleContext, path: Path = ""): void {
  const [domain = "", rest = "", extra] = name.split("/");
  const hasDomain = domain.length <= 253 && domain.includes(".") && domain.split(".").every(isDnsLabel);
  if (hasDomain && extra === undefined && name.length <= 571 && rest.split(".").every(isDnsSubdomain)) return;
  context.invalid(path, name, 'be a lower-case domain, one "/" and a name, such as "example.com/my-signer"');
}

/** Requires the `name` that follows from an object's spec. `parts` says which fields it is made of. */
export function dictatedName(
  metadata: Wire<IObjectMeta> | null | undefined,
  context: RuleContext,
  name: string,
  parts: string,
): void {
  const expected = (): string => `be ${context.show(name)}, which is ${parts}`;
  if (metadata?.name && metadata.name !== name) context.invalid("metadata.name", metadata.name, expected());
  // `ValidateObjectMeta` checks generateName by the same rule, even beside a name.
  if (metadata?.generateName && !(metadata.name && metadata.generateName === name))
    context.forbidden("metadata.generateName", `here: the name must ${expected()}`);
}
