import { didYouMean, nearest } from "@kubekinds/runtime/internal";
import { CODES } from "../../pipeline/codes.js";
import { RULE_KEYS } from "../../pipeline/ignores/rules.js";

/** What is wrong with an ignore, if anything. A slip there would otherwise accept too much, or nothing. */
export function faultOfRule(rule: Record<string, string>): string | undefined {
  const keys = [...RULE_KEYS, "reason"];
  const wrong = Object.keys(rule).find((key) => !keys.includes(key));
  if (wrong !== undefined) {
    return `an ignore has no key "${wrong}"${didYouMean(nearest(wrong, keys)) || `; it takes ${keys.join(", ")}`}`;
  }
  if (!RULE_KEYS.some((key) => key in rule)) return `an ignore needs at least one of ${RULE_KEYS.join(", ")}`;
  const codes = Object.keys(CODES);
  if (rule.code === undefined || codes.includes(rule.code)) return undefined;
  return `there is no code "${rule.code}"${didYouMean(nearest(rule.code, codes)) || `; there are ${codes.join(", ")}`}`;
}
