// The sensors of data loss prevention (DLP) and of the web application firewall (WAF).
import { byteLength, type RuleContext, sizeWithin, type Wire } from "@kubekinds/runtime/internal";
import type { IDlpPattern, INvDlpSecurityRule } from "../../generated/types.js";
import { balancedPattern } from "./formats.js";

const MAX_BYTES_OF_PATTERNS = 1024;

export function dlpSensorName(name: string, context: RuleContext): void {
  if (name === "sensor.dlpdfltnv") context.invalid("", name, "not be the name of NeuVector's own sensor");
}

export function wafSensorName(name: string, context: RuleContext): void {
  if (name === "sensor.wafdfltnv") context.invalid("", name, "not be the name of NeuVector's own sensor");
}

export function sensorPattern(pattern: string, context: RuleContext): void {
  if (/^\.*\*$/.test(pattern)) context.invalid("", pattern, "not match all traffic");
  else balancedPattern(pattern, context);
}

export function wafPattern(pattern: string, context: RuleContext): void {
  if (pattern) sensorPattern(pattern, context);
  else context.required("");
}

export function patternList(patterns: Wire<IDlpPattern>[], context: RuleContext): void {
  if (patterns.length === 0) context.required("", "to have an entry");
  const bytes = byteLength(patterns.map(({ value }) => value).join(""));
  if (patterns.length > 1) sizeWithin(bytes, context, MAX_BYTES_OF_PATTERNS, "bytes of values");
}

export function checkNvDlpSecurityRule({ metadata, spec }: Wire<INvDlpSecurityRule>, context: RuleContext): void {
  const name = spec?.sensor?.name;
  if (name != null && metadata?.name && name !== metadata.name) {
    context.invalid("spec.sensor.name", name, "be the same as metadata.name");
  }
}

export const checkNvWafSecurityRule: typeof checkNvDlpSecurityRule = checkNvDlpSecurityRule;
