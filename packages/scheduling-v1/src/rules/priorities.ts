import { inRange, ownValue, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IPriorityClass } from "../../generated/types.js";

const SYSTEM_PRIORITIES = { "system-cluster-critical": 2_000_000_000, "system-node-critical": 2_000_001_000 };
const HIGHEST_USER_PRIORITY = 1_000_000_000;

export function checkPriorityClass(
  { metadata, value, globalDefault }: Wire<IPriorityClass>,
  context: RuleContext,
): void {
  const name = metadata?.name || metadata?.generateName;
  const fixed = ownValue(SYSTEM_PRIORITIES, metadata?.name ?? "");
  if (fixed) {
    if (value !== fixed || globalDefault)
      context.invalid("metadata.name", name, `be another name, unless value is ${fixed} and globalDefault is false`);
  } else if (name?.startsWith("system-")) {
    context.invalid(["metadata", metadata?.name ? "name" : "generateName"], name, 'not start with "system-"');
  } else inRange(value, context, undefined, HIGHEST_USER_PRIORITY, "value");
}
