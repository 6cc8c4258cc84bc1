import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { IHorizontalPodAutoscaler } from "../../generated/types.js";

/** It targets CPU only if the annotation that holds the other metrics lists none. */
export function defaultHorizontalPodAutoscaler({ metadata, spec = {} }: Stored<IHorizontalPodAutoscaler>): void {
  const others = metadata?.annotations?.["autoscaling.alpha.kubernetes.io/metrics"] ?? "";
  if (!/^\s*\[\s*\{.*\}\s*\]\s*$/s.test(others)) spec.targetCPUUtilizationPercentage ??= 80;
}
