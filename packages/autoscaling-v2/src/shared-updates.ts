// What other packages may import from /internal/updates. Their older releases may too, so a name is never removed.
export { checkHorizontalPodAutoscalerSpecUpdate } from "./updates/autoscaler.js";
