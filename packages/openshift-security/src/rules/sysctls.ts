import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { ISecurityContextConstraints } from "../../generated/types.js";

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

export function verifySysctlOverlap(constraints: Wire<ISecurityContextConstraints>, context: RuleContext): void {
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
