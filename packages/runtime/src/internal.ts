// What generated code and the rules of the group packages call. Programs have no need of it.
export { celRules, immutable, uncheckedRule } from "./custom/cel-rules.js";
export { anyOf, exactlyOneOf, noneOf } from "./custom/composites.js";
export { type Embedding, embedded } from "./custom/embedded.js";
export {
  broken,
  couldHaveFormat,
  entriesWithin,
  hasFormat,
  inEnum,
  isDateTime,
  itemsWithin,
  lengthWithin,
  matches,
  maximum,
  minimum,
  multipleOf,
} from "./custom/keywords.js";
export { passesByFormat } from "./custom/passes-by-format.js";
export { pairedBy, withPrevious } from "./custom/previous.js";
export { generatedName, scaleField, withName, withoutEmptyNames, withStoredStatus } from "./custom/resource.js";
export {
  absentFields,
  anyField,
  asBuiltIn,
  defaultField,
  distinctItems,
  everyItem,
  everyValue,
  field,
  fieldless,
  requireField,
  someFields,
} from "./custom/structure.js";
export { checkValueKeywords, type ValueKeywords } from "./custom/value-keywords.js";
export { type Exemption, exempt } from "./exemptions.js";
export {
  AuthorizeWithSelectors,
  ClusterTrustBundleProjection,
  ContainerRestartRules,
  ContainerStopSignals,
  CrossNamespaceVolumeDataSource,
  CSIServiceAccountTokenSecrets,
  DeploymentReplicaSetTerminatingReplicas,
  DRAAdminAccess,
  DRAConsumableCapacity,
  DRADeviceBindingConditions,
  DRADeviceTaints,
  DRAExtendedResource,
  DRAListTypeAttributes,
  DRANodeAllocatableResources,
  DRAPartitionableDevices,
  DRAPrioritizedList,
  DRAWorkloadResourceClaims,
  DynamicResourceAllocation,
  EnvFiles,
  FEATURE_GATES,
  type FeatureGate,
  featureGate,
  GenericWorkload,
  HostnameOverride,
  HPAConfigurableTolerance,
  HPAScaleToZero,
  ImageVolume,
  InPlacePodVerticalScaling,
  JobManagedBy,
  MatchLabelKeysInPodTopologySpreadSelectorMerge,
  MaxUnavailableStatefulSet,
  MutableCSINodeAllocatableCount,
  MutablePodResourcesForSuspendedJobs,
  MutablePVNodeAffinity,
  MutableSchedulingDirectivesForSuspendedJobs,
  NodeDeclaredFeatures,
  PodLevelResources,
  PodLifecycleSleepActionAllowZero,
  PreferSameTrafficDistribution,
  ProcMountType,
  RecoverVolumeExpansionFailure,
  RelaxedDNSSearchValidation,
  RelaxedEnvironmentVariableValidation,
  RelaxedServiceNameValidation,
  RestartAllContainersOnContainerExits,
  SELinuxChangePolicy,
  SELinuxMount,
  StrictIPCIDRValidation,
  SupplementalGroupsPolicy,
  TaintTolerationComparisonOperators,
  TopologyAwareWorkloadScheduling,
  UserNamespacesHostNetworkSupport,
  UserNamespacesSupport,
  VolumeAttributesClass,
  VolumeLimitScaling,
  WorkloadAwarePreemption,
} from "./feature-gates.js";
export { fromUtf8, isBase64, toHex, toUtf8 } from "./formats/bytes.js";
export { fitsInt64, parseDigits, parseGoDuration, parseLooseDuration } from "./formats/duration.js";
export { isImageReference } from "./formats/image-reference.js";
export {
  type Cidr,
  cidrContains,
  formatCidr,
  formatIp,
  hasIpPadding,
  type IpBytes,
  ipFamily,
  parseCidr,
  parseIp,
  preferredIp,
  readIpBytes,
  readStrictIpBytes,
} from "./formats/ip.js";
export { isDns1035Label, isDnsLabel, isDnsSubdomain, isLabelValue, isQualifiedName, isUuid } from "./formats/names.js";
export { cleanPath } from "./formats/path.js";
export { formatPatterns, textPatterns } from "./formats/patterns.js";
export {
  isQuantity,
  parseQuantity,
  QUANTITY_DECIMALS,
  type Quantity,
  type QuantityValue,
  RESOURCE_DECIMALS,
} from "./formats/quantity.js";
export { compareQuantities, isWholeQuantity, quantitySign, quantityUnits } from "./formats/quantity-arithmetic.js";
export { canonicalQuantity, formatQuantity, isInt64Amount } from "./formats/quantity-text.js";
export { parseSemanticVersion } from "./formats/semver.js";
export { type Instant, parseDate, parseInstant, RFC_3339 } from "./formats/time.js";
export { cut, decodeEscapes, escapePath, hasBadEscape, isUri, parseUrl, type UrlParts } from "./formats/url.js";
export { cannotBeDecoded, type Excerpt, formatField, isRefusal, type PathSegment } from "./issue.js";
export { defineKind, defineStableKind, type KindFacts, type Outline } from "./kind.js";
export { DECODE, FIELDS, FULL, NAMES, SCHEMA } from "./levels.js";
export { LimitError, MAX_DEPTH, MAX_ISSUES } from "./limits.js";
export { type Listed, MAX_LIST_NESTING, unpackLists } from "./lists.js";
export { defineType, defineValue } from "./model.js";
export { didYouMean, nearest } from "./nearest.js";
export { optionProblem, requestedRelease } from "./options.js";
export { LIST_DIRECTIVE } from "./patch.js";
export { type Fields, isObject, ownValue, setOwn, toPlain, valueAt } from "./plain.js";
export { describeReleases, NEWEST_RELEASE, OLDEST_RELEASE, parseMinorVersion, parseRelease } from "./release.js";
export { applyRepairs } from "./repair.js";
export { type Repair, Report, type Step, segmentsOf, type Validator } from "./report.js";
export type { Format, Path, Rule, RuleContext, Wire } from "./rule-context.js";
export {
  allowOnly,
  atMostOne,
  below,
  byteLength,
  conflict,
  duplicate,
  exactlyOne,
  firstOf,
  inRange,
  maxSize,
  needsOneOf,
  SHORT_LIST,
  sizeWithin,
  unique,
  unlessEnabled,
} from "./rule-helpers.js";
export { asController, asRule, eachIn, errorsOf, oldValue, relay, validateAt } from "./rule-walks.js";
export { run } from "./run.js";
export { anyValue, list, map, string, stringList, stringMap } from "./shape/collections.js";
export {
  apply,
  applyIfSet,
  atMostLevel,
  deprecatedField,
  eachEntry,
  eachItem,
  leniently,
  requireMetadata,
  secretly,
  supportedValue,
  valueInReleases,
} from "./shape/constraints.js";
export { inReleases, mismatch, unknownField, wrongType } from "./shape/faults.js";
export { at, enter, leave, requireFilled, requirePresent } from "./shape/object.js";
export { boolean, bytes, int32, int64, intOrString, microTime, number, quantity, time } from "./shape/scalars.js";
export { struct } from "./shape/struct.js";
export { excerpt, show } from "./show.js";
export { jsonText, withSizeLimit } from "./size.js";
export { ValidationError } from "./validation-error.js";
