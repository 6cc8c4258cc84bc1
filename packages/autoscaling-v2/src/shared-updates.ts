// What other packages may import from /internal/updates.
export { checkHorizontalPodAutoscalerSpecUpdate } from "./updates/autoscaler.js";
