// What other packages may import from /internal.
export { annotationOf, annotationPath, deprecatedAnnotation } from "./rules/annotations.js";
export { verifyClusterEventNamespace, verifyEventReport } from "./rules/event.js";
export { absolutePath, configKey } from "./rules/file-names.js";
export { routableIp } from "./rules/network/endpoints.js";
export { serviceName } from "./rules/network/service.js";
export { nodeResources } from "./rules/node.js";
export { STRICT_ENV_NAME } from "./rules/pod/env.js";
export { HASH_SUFFIX_LENGTH, leaveRoomInName } from "./rules/pod/generated-names.js";
export { deprecatedNodeLabel, stableLabelOf } from "./rules/pod/node-selection.js";
export { dangling } from "./rules/pod/parts.js";
export { isPodResource, peakNeeds } from "./rules/pod/pod-resources.js";
export { APP_ARMOR, asAnnotation } from "./rules/pod/profile-annotations.js";
export {
  containerResourceName,
  isExtendedResource,
  isForeignResource,
  isHugePages,
} from "./rules/pod/resource-names.js";
export { overhead } from "./rules/pod/resources.js";
export {
  labelsMatchTemplate,
  longRunningTemplate,
  selectorMatchesTemplate,
  unselectedTemplate,
  warnOfHostName,
} from "./rules/pod/template.js";
export { verifyWithZeroOptions } from "./rules/pod/zero-options.js";
export { quotaAmounts } from "./rules/policy/resource-quota.js";
export { localSecret, namedReference } from "./rules/volumes/volume.js";
