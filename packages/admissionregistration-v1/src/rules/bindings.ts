import { exactlyOne, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IParamRef } from "../../generated/types.js";

export function checkParamRef(reference: Wire<IParamRef>, report: Report): void {
  exactlyOne(reference, report, ["name", "selector"]);
}

export function denyOrWarn(actions: string[], report: Report): void {
  if (actions.includes("Deny") && actions.includes("Warn"))
    report.error("invalid", "", 'has both "Deny" and "Warn"; keep one of them');
}
