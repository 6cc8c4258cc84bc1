export { matchesSelector, parseSelector } from "@kubekinds/apimachinery";
export { selects } from "@kubekinds/apimachinery/internal";
export { KIND_INDEX } from "../generated/kind-index.js";
export { type Applied, Cluster, type Receipt } from "./cluster.js";
export { mapAt, matchesAt, objectsAt, textAt, textsAt } from "./field-patterns.js";
export { asIssue, type Finding, type Place, warning } from "./finding.js";
export { KindLoader, type KindSource } from "./kind-loader.js";
export { CRD, definedBy, KindRegistry, type Modules, packageOf, type TypeMeta, typeOf } from "./kinds/registry.js";
export { describeRemoval } from "./kinds/removed-apis.js";
export { isOfUnknownGroup } from "./kinds/unknown-kind.js";
export {
  annotationList,
  argoHookMethod,
  argoMethod,
  fluxMethod,
  hasFluxMark,
  helmMethod,
  isIgnoredByFlux,
  type Method,
} from "./marks.js";
export {
  type CheckOptions,
  type ClusterOptions,
  clusterNotices,
  clusterWarnings,
  featureGatesProblem,
  optionsIssue,
  wrongClusterOption,
} from "./options.js";
export { PreviousObjects } from "./previous.js";
export { addTo, ensure, groupOf, type Identity, identityOf } from "./store/identity.js";
export type { Request } from "./store/member.js";
export type { Unknown } from "./unknown-values.js";
export { quietly, validate } from "./validate.js";
export { describeObject, printable, wordIssue } from "./wording.js";
