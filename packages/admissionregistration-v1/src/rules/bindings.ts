import { exactlyOne, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IParamRef } from "../../generated/types.js";

export function checkParamRef(reference: Wire<IParamRef>, context: RuleContext): void {
  exactlyOne(reference, context, ["name", "selector"]);
}

export function denyOrWarn(actions: string[], context: RuleContext): void {
  if (actions.includes("Deny") && actions.includes("Warn"))
    context.error("invalid", "", 'has both "Deny" and "Warn"; keep one of them');
}
