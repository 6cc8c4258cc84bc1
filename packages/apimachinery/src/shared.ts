// What other packages may import from /internal.
export { memberNamedBy, notEmpty, wildcardAlone } from "./rules/choices.js";
export { customFinalizer, qualifiedFinalizer } from "./rules/finalizers.js";
export {
  intOrPercent,
  intOrPercentUpTo100,
  isZeroOrZeroPercent,
  portName,
  portNumber,
  portNumberOrName,
} from "./rules/int-or-string.js";
export {
  interfaceAddress,
  legacyCidr,
  legacyIp,
  onePerFamily,
  preferredCidrSpelling,
  preferredIpSpelling,
  strictCidr,
  strictIp,
} from "./rules/ip.js";
export { annotations, claimTemplateMetadata, labels } from "./rules/labels.js";
export { isStored, verifyEmbeddedResource, verifyResourceMetadata } from "./rules/metadata.js";
export {
  controllerName,
  dictatedName,
  dns1035Label,
  dnsLabel,
  dnsSubdomain,
  driverName,
  isDriverName,
  labelValue,
  pathSegment,
  qualifiedName,
  signerName,
} from "./rules/names.js";
export { integerQuantity, nonNegativeQuantity, positiveQuantity } from "./rules/quantity.js";
export { checkLabelSelectorRequirement, isEmptySelector, isValidSelector, selects } from "./rules/selectors.js";
export { semanticVersion } from "./rules/versions.js";
export { webhookClientConfig } from "./rules/webhooks.js";
