import { allowOnly, ownValue, type RuleContext, unique, type Wire } from "@kubekinds/runtime/internal";
import type { INvResponseRuleSecurityRule, IResponseRule } from "../../generated/types.js";

/** Every event has the conditions `name` and `level` too. */
const CONDITIONS: Record<string, string[]> = {
  "security-event": ["process"],
  "cve-report": [
    "cve-name",
    "cve-critical",
    "cve-high",
    "cve-high-only",
    "cve-medium",
    "cve-critical-with-fix",
    "cve-high-with-fix",
    "cve-high-only-with-fix",
  ],
};

function isCount(text: string): boolean {
  return /^\+?\d+$/.test(text) && Number(text) > 0;
}

export function checkResponseRule({ event, conditions }: Wire<IResponseRule>, context: RuleContext): void {
  if (!conditions?.length) context.required("conditions", "to have an entry");
  unique(conditions, context, "type", "conditions");
  const types = ["name", "level", ...(ownValue(CONDITIONS, event ?? "") ?? [])];
  for (const [index, { type, value }] of (conditions ?? []).entries()) {
    if (!event || type == null || value == null) continue;
    allowOnly(type, context, types, ["conditions", index, "type"]);
    if (!types.includes(type) || !/^cve-(?!name)/.test(type)) continue;
    const hasDays = type.endsWith("-with-fix");
    const numbers = value.split("/");
    if (numbers.length > (hasDays ? 2 : 1) || !numbers.every(isCount)) {
      const expected = `be a count above 0${hasDays ? ', or a count and days such as "1/30"' : ""}`;
      context.invalid(["conditions", index, "value"], value, expected);
    }
  }
}

export const checkGroupResponseRule: typeof checkResponseRule = checkResponseRule;

export function checkNvResponseRuleSecurityRule(
  { spec }: Wire<INvResponseRuleSecurityRule>,
  context: RuleContext,
): void {
  if (!spec) context.required("spec");
}
