import { driverName } from "@kubekinds/apimachinery/internal";
import type { RuleContext, Wire } from "@kubekinds/runtime/internal";
import type { IResourceClaimTemplateSpec } from "../../generated/types.js";

/** A feature gate drops `controller` from a claim, but not from a template. */
export function checkResourceClaimTemplateSpec({ spec }: Wire<IResourceClaimTemplateSpec>, context: RuleContext): void {
  if (spec?.controller) driverName(spec.controller, context, "spec.controller");
}
