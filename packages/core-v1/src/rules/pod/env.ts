// Environment variables.
import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import {
  conflict,
  EnvFiles,
  exactlyOne,
  RelaxedEnvironmentVariableValidation,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type { IEnvFromSource, IEnvVar, IEnvVarSource } from "../../../generated/types.js";
import { mayRepeatName, warnOfRepeat } from "./parts.js";

const PRINTABLE_NAME = /^[ -<>-~]+$/;
/** The names allowed without the gate RelaxedEnvironmentVariableValidation. */
export const STRICT_ENV_NAME: RegExp = /^(?!\.$|\.\.|\d)[-.\w]+$/;
const OLD_SOURCES = ["fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef"] as const;
const SOURCES = ["fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef", "fileKeyRef"] as const;
const BULK_SOURCES = ["configMapRef", "secretRef"] as const;

function relaxedEnvName(name: string, context: RuleContext): void {
  if (!PRINTABLE_NAME.test(name)) context.invalid("", name, 'be printable ASCII with no "="');
}

export function envName(name: string, context: RuleContext): void {
  if (context.enabled(RelaxedEnvironmentVariableValidation)) relaxedEnvName(name, context);
  else if (!STRICT_ENV_NAME.test(name))
    context.invalid("", name, 'be letters, digits, "-", "_" and ".", and not start with a digit or ".."');
}

export function checkEnvVar({ value, valueFrom }: Wire<IEnvVar>, context: RuleContext): void {
  if (value && valueFrom) conflict(context, "valueFrom", "value");
}

export function checkEnvVarSource(source: Wire<IEnvVarSource>, context: RuleContext): void {
  exactlyOne(source, context, context.enabled(EnvFiles) ? SOURCES : OLD_SOURCES);
}

export function checkEnvFromSource(source: Wire<IEnvFromSource>, context: RuleContext): void {
  exactlyOne(source, context, BULK_SOURCES);
}

/** `validateConfigMapEnvSource` and `validateSecretEnvSource` check the name as a prefix, so it may end in a dash. */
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
