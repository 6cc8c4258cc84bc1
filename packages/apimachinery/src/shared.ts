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
  type Cidr,
  cidrContains,
  type IpBytes,
  ipFamily,
  legacyCidr,
  legacyIp,
  onePerFamily,
  parseCidr,
  parseIp,
  preferredCidrSpelling,
  preferredIp,
  preferredIpSpelling,
  strictCidr,
  strictIp,
} from "./rules/ip.js";
export { annotations, claimTemplateMetadata, labels } from "./rules/labels.js";
export { isStored, verifyEmbeddedResource, verifyMetadata, verifyResourceMetadata } from "./rules/metadata.js";
export {
  controllerName,
  dictatedName,
  dns1035Label,
  dnsLabel,
  dnsSubdomain,
  driverName,
  isDnsLabel,
  isDnsSubdomain,
  isDriverName,
  isLabelValue,
  isQualifiedName,
  labelValue,
  pathSegment,
  qualifiedName,
  signerName,
} from "./rules/names.js";
export {
  compareQuantities,
  integerQuantity,
  isWholeQuantity,
  nonNegativeQuantity,
  positiveQuantity,
  type QuantityValue,
  quantitySign,
  quantityUnits,
  RESOURCE_DECIMALS,
} from "./rules/quantity.js";
export { checkLabelSelectorRequirement, isEmptySelector, isValidSelector, selects } from "./rules/selectors.js";
export { parseSemanticVersion, semanticVersion } from "./rules/versions.js";
export { webhookClientConfig } from "./rules/webhooks.js";
