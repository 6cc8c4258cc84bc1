import type { Stored } from "@kubekinds/runtime/internal/updates";
import {
  HorizontalPodAutoscalerBehavior_scaleDown,
  HorizontalPodAutoscalerBehavior_scaleUp,
} from "../../generated/defaults.js";
import type { IHorizontalPodAutoscalerBehavior } from "../../generated/types.js";

/** Rules that are given in part take the rest from the default for their direction. */
export function defaultHorizontalPodAutoscalerBehavior(behavior: Stored<IHorizontalPodAutoscalerBehavior>): void {
  behavior.scaleDown = { ...structuredClone(HorizontalPodAutoscalerBehavior_scaleDown), ...behavior.scaleDown };
  behavior.scaleUp = { ...structuredClone(HorizontalPodAutoscalerBehavior_scaleUp), ...behavior.scaleUp };
}
