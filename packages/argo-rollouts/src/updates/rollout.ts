import type { RuleContext } from "@kubekinds/runtime/internal";
import { immutable, type Stored } from "@kubekinds/runtime/internal/updates";
import type { IRollout } from "../../generated/types.js";

/** The CRD has a transition rule on the selector, and the server runs one only where both versions have the field. */
export function checkRolloutUpdate({ spec }: Stored<IRollout>, previous: Stored<IRollout>, context: RuleContext): void {
  if (spec?.selector && previous.spec?.selector)
    immutable(spec.selector, previous.spec.selector, context, "spec.selector");
}
