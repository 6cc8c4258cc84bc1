// The sensors of data loss prevention (DLP) and of the web application firewall (WAF).
import { byteLength, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IDlpPattern, INvDlpSecurityRule, INvWafSecurityRule } from "../../generated/types.js";
import { balancedPattern } from "./formats.js";

const MAX_BYTES_OF_PATTERNS = 1024;

export function dlpSensorName(name: string, report: Report): void {
  if (name === "sensor.dlpdfltnv") report.invalid("", name, "not be the name of NeuVector's own sensor");
}

export function wafSensorName(name: string, report: Report): void {
  if (name === "sensor.wafdfltnv") report.invalid("", name, "not be the name of NeuVector's own sensor");
}

export function sensorPattern(pattern: string, report: Report): void {
  if (/^\.*\*$/.test(pattern)) report.invalid("", pattern, "not match all traffic");
  else balancedPattern(pattern, report);
}

export function wafPattern(pattern: string, report: Report): void {
  if (pattern) sensorPattern(pattern, report);
  else report.required("");
}

export function patternList(patterns: Wire<IDlpPattern>[], report: Report): void {
  if (patterns.length === 0) report.required("", "to have an entry");
  const bytes = byteLength(patterns.map(({ value }) => value).join(""));
  if (bytes > MAX_BYTES_OF_PATTERNS && patterns.length > 1) {
    report.error("too-long", "", `has ${bytes} bytes of values, but may have at most ${MAX_BYTES_OF_PATTERNS}`);
  }
}

export function checkNvDlpSecurityRule({ metadata, spec }: Wire<INvDlpSecurityRule>, report: Report): void {
  const name = spec?.sensor?.name;
  if (name != null && metadata?.name && name !== metadata.name) {
    report.invalid("spec.sensor.name", name, "be the same as metadata.name");
  }
}

export function checkNvWafSecurityRule(rule: Wire<INvWafSecurityRule>, report: Report): void {
  checkNvDlpSecurityRule(rule, report);
}
