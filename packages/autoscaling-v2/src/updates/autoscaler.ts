import type { RuleContext } from "@kubekinds/runtime/internal";
import type { Ratcheting, Stored } from "@kubekinds/runtime/internal/updates";
import type { IHorizontalPodAutoscalerSpec } from "../../generated/types.js";

type Spec = Pick<Stored<IHorizontalPodAutoscalerSpec>, "minReplicas" | "scaleTargetRef">;

/** validationOptionsForHorizontalPodAutoscaler. */
export function checkHorizontalPodAutoscalerSpecUpdate(
  next: Spec,
  previous: Spec,
  _context: RuleContext,
  ratcheting: Ratcheting,
): void {
  if (previous.minReplicas === 0 && next.minReplicas === 0) ratcheting.skip({ field: "minReplicas" });
  const [target, oldTarget] = [next.scaleTargetRef, previous.scaleTargetRef];
  if (target?.apiVersion === oldTarget?.apiVersion && target?.kind === oldTarget?.kind)
    ratcheting.skip({ field: "scaleTargetRef.apiVersion" });
  ratcheting.allowIfPresent({ field: "metrics.object.describedObject.apiVersion" });
}
