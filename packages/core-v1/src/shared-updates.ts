// What other packages may import from /internal/updates. Their older releases may too, so a name is never removed.
export { isEmpty } from "./defaults/pod.js";
export { checkResourceQuotaSpecUpdate } from "./updates/cluster.js";
export { checkPersistentVolumeSpecUpdate } from "./updates/persistent-volume.js";
export { withoutNodeAffinity } from "./updates/pod.js";
export { checkPodSpecUpdate, checkPodTemplateSpecUpdate } from "./updates/pod-spec.js";
