import { driverName } from "@kubekinds/apimachinery/internal";
import type { Report, Wire } from "@kubekinds/runtime/internal";
import type { IResourceClaimTemplateSpec } from "../../generated/types.js";

/** A feature gate drops `controller` from a claim, but not from a template. */
export function checkResourceClaimTemplateSpec({ spec }: Wire<IResourceClaimTemplateSpec>, report: Report): void {
  if (spec?.controller) driverName(spec.controller, report, "spec.controller");
}
