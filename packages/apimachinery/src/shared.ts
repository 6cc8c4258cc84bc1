// What other packages may import from /internal.
export { memberNamedBy, notEmpty, wildcardAlone } from "./rules/choices.js";
export { claimTemplateMetadata } from "./rules/claim-metadata.js";
export { dictatedName } from "./rules/dictated-name.js";
export { customFinalizer, qualifiedFinalizer } from "./rules/finalizers.js";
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
export { annotations, labels } from "./rules/labels.js";
export { isStored, verifyEmbeddedResource, verifyMetadata, verifyResourceMetadata } from "./rules/metadata.js";
export {
  dns1035Label,
  dnsLabel,
  dnsSubdomain,
  isDnsLabel,
  isDnsSubdomain,
  isLabelValue,
  isQualifiedName,
  labelValue,
  pathSegment,
  qualifiedName,
} from "./rules/names.js";
export { intOrPercent, intOrPercentUpTo100, isZeroOrZeroPercent } from "./rules/percent.js";
export { portName, portNumber, portNumberOrName } from "./rules/ports.js";
export { controllerName, driverName, isDriverName, signerName } from "./rules/provider-names.js";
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
