// Environment variables.
import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import { exactlyOne, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IEnvFromSource, IEnvVar, IEnvVarSource } from "../../../generated/types.js";
import { mayRepeatName, warnOfRepeat } from "./parts.js";

const PRINTABLE_NAME = /^[ -<>-~]+$/;
const OLD_NAME = /^(?!\.$|\.\.|\d)[-.\w]+$/;
const OLD_SOURCES = ["fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef"] as const;
const SOURCES = ["fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef", "fileKeyRef"] as const;
const BULK_SOURCES = ["configMapRef", "secretRef"] as const;

export function envName(name: string, context: RuleContext): void {
  if (context.release >= 32) {
    if (!PRINTABLE_NAME.test(name)) context.invalid("", name, 'be printable ASCII with no "="');
  } else if (!OLD_NAME.test(name))
    context.invalid("", name, 'be letters, digits, "-", "_" and ".", and not start with a digit or ".."');
}

export function checkEnvVar({ value, valueFrom }: Wire<IEnvVar>, context: RuleContext): void {
  if (value && valueFrom) context.forbidden("valueFrom", "together with value; keep one of them");
}

/** Before 1.35, the server drops a fileKeyRef. */
export function checkEnvVarSource(source: Wire<IEnvVarSource>, context: RuleContext): void {
  exactlyOne(source, context, context.release < 35 ? OLD_SOURCES : SOURCES);
}

export function checkEnvFromSource(source: Wire<IEnvFromSource>, context: RuleContext): void {
  exactlyOne(source, context, BULK_SOURCES);
}

/** The server checks this name as it does a generateName, so it may end in a dash. */
export function envSourceName(name: string, context: RuleContext): void {
  dnsSubdomain(name.endsWith("-") ? name.replace(/.-$/s, "a") : name, context);
}

export function warnOfHiddenVariables(variables: Wire<IEnvVar>[], context: RuleContext): void {
  if (!mayRepeatName(variables)) return;
  const seen = new Set<unknown>();
  variables.forEach(({ name, value }, index) => {
    // PATH=$(PATH):/bin builds on the earlier value.
    if (seen.has(name) && (value === `$(${name})` || !value?.includes(`$(${name})`)))
      warnOfRepeat(name, context, [index], "which this one hides");
    seen.add(name);
  });
}
