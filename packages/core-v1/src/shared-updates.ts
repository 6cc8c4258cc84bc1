// What other packages may import from /internal/updates.
export { isEmpty } from "./defaults/pod.js";
export { checkResourceQuotaSpecUpdate } from "./updates/cluster.js";
export { checkPersistentVolumeSpecUpdate } from "./updates/persistent-volume.js";
export { withoutNodeAffinity } from "./updates/pod.js";
export { checkPodSpecUpdate, checkPodTemplateSpecUpdate } from "./updates/pod-spec.js";
export {
  allocatesNodePorts,
  fillFamilies,
  hasClusterIp,
  hasHealthCheck,
  mayHaveNodePorts,
} from "./updates/service-allocation.js";
