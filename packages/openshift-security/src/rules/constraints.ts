// SecurityContextConstraints are a CRD, which an admission plugin of OpenShift's kube-apiserver defaults and then checks.
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IIDRange, ISecurityContextConstraints } from "../../generated/types.js";

type Constraints = Wire<ISecurityContextConstraints>;

export function checkIDRange({ min, max }: Wire<IIDRange>, context: RuleContext): void {
  if ((min ?? 0) > (max ?? 0)) context.invalid("min", min ?? 0, `be at most max (${context.show(max ?? 0)})`, "range");
}

function verifyCapabilities(constraints: Constraints, context: RuleContext): void {
  const dropped = new Set(constraints.requiredDropCapabilities);
  for (const field of ["defaultAddCapabilities", "allowedCapabilities"] as const) {
    for (const [index, capability] of constraints[field]?.entries() ?? [])
      if (dropped.has(capability))
        context.invalid([field, index], capability, "not be in requiredDropCapabilities too");
  }
  if (dropped.size > 0 && constraints.allowedCapabilities?.includes("*"))
    context.forbidden("requiredDropCapabilities", 'when allowedCapabilities has "*"');
}

function verifyVolumes(constraints: Constraints, context: RuleContext): void {
  const { volumes, allowHostDirVolumePlugin, allowedFlexVolumes } = constraints;
  // Defaulting reads no list as "*", and lets allowHostDirVolumePlugin alone decide on hostPath.
  const allowed = new Set(volumes ?? ["*"]);
  if (allowHostDirVolumePlugin) allowed.add("hostPath");
  else allowed.delete("hostPath");
  if (allowed.has("none") && allowed.size > 1)
    context.error(
      "invalid",
      "volumes",
      'has "none", so it must have nothing else, nor may allowHostDirVolumePlugin be set',
    );
  if (allowedFlexVolumes?.length && !allowed.has("*") && !allowed.has("flexVolume"))
    context.forbidden("allowedFlexVolumes", 'unless volumes has "flexVolume" or "*"');
}

export function checkSecurityContextConstraints(constraints: Constraints, context: RuleContext): void {
  verifyCapabilities(constraints, context);
  verifyVolumes(constraints, context);
  verifySysctlOverlap(constraints, context);
  if (constraints.defaultAllowPrivilegeEscalation && constraints.allowPrivilegeEscalation === false)
    context.invalid("defaultAllowPrivilegeEscalation", true, "be false when allowPrivilegeEscalation is");
}

const LONGEST_NAME = 253;

function isSysctlPattern(pattern: string): boolean {
  // A final * stands where a letter could.
  const parts = pattern.replace(/\*$/, "a").split(".");
  return pattern.length <= LONGEST_NAME && parts.every((part) => /^[a-z\d](?:[a-z\d_-]*[a-z\d])?$/.test(part));
}

export function sysctlPatterns(patterns: string[], context: RuleContext): void {
  for (const [index, pattern] of patterns.entries()) {
    if (!isSysctlPattern(pattern))
      context.invalid([index], pattern, 'be a name such as "net.core.somaxconn", or end in "*"');
    else if (pattern === "*" && patterns.length > 1) context.invalid([index], pattern, "be the only entry");
  }
}

/** The entry of `others` that is the pattern itself, or a wildcard which covers it. */
function coveredBy(pattern: string, others: ReadonlySet<string>): string | undefined {
  if (others.has(pattern)) return pattern;
  for (let length = 0; length <= Math.min(pattern.length, LONGEST_NAME); length++)
    if (others.has(`${pattern.slice(0, length)}*`)) return `${pattern.slice(0, length)}*`;
}

function verifySysctlOverlap(constraints: Wire<ISecurityContextConstraints>, context: RuleContext): void {
  const [allowed, forbidden] = [new Set(constraints.allowedUnsafeSysctls), new Set(constraints.forbiddenSysctls)];
  for (const [index, pattern] of constraints.allowedUnsafeSysctls?.entries() ?? []) {
    const other = coveredBy(pattern, forbidden);
    if (other)
      context.invalid(["allowedUnsafeSysctls", index], pattern, `not overlap the forbidden ${context.show(other)}`);
  }
  for (const [index, pattern] of constraints.forbiddenSysctls?.entries() ?? []) {
    const other = coveredBy(pattern, allowed);
    if (other && other !== pattern)
      context.invalid(["forbiddenSysctls", index], pattern, `not overlap the allowed ${context.show(other)}`);
  }
}
