// What other packages may import from /internal.
export {
  checkCrossVersionObjectReference,
  checkHorizontalPodAutoscalerSpec,
  scaleTarget,
  scaleToZero,
} from "./rules/autoscalers.js";
