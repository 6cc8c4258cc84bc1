import { isObject, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IControllerRevision } from "../../generated/types.js";

export function checkControllerRevision({ data }: Wire<IControllerRevision>, context: RuleContext): void {
  if (data != null && !isObject(data)) context.invalid("data", data, "be an object");
}
