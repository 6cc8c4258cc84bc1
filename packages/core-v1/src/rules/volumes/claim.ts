import { claimTemplateMetadata, dnsLabel, dnsSubdomain, positiveQuantity } from "@kubekinds/apimachinery/internal";
import {
  CrossNamespaceVolumeDataSource,
  type Exemption,
  isWholeQuantity,
  type QuantityValue,
  type RuleContext,
  type Wire,
} from "@kubekinds/runtime/internal";
import type {
  IPersistentVolumeClaim,
  IPersistentVolumeClaimSpec,
  IPersistentVolumeClaimTemplate,
  ITypedObjectReference,
} from "../../../generated/types.js";
import { deprecatedAnnotation } from "../annotations.js";
import { namedReference } from "./volume.js";

type DataSource = Wire<ITypedObjectReference>;

const CLAIM = "PersistentVolumeClaim";

export function accessModes(modes: string[], context: RuleContext): void {
  if (modes.includes("ReadWriteOncePod") && modes.some((mode) => mode !== "ReadWriteOncePod"))
    context.error("forbidden", "", "has ReadWriteOncePod, which allows no other mode");
}

function wholeBytes(size: QuantityValue | undefined, context: RuleContext, path: string): void {
  if (size !== undefined && !isWholeQuantity(size))
    context.warn("invalid", path, `${context.found(size)}, which is not a whole number of bytes`);
}

function verifyDataSource(source: DataSource, context: RuleContext): void {
  const { apiGroup, kind, namespace } = source;
  namedReference(source, context);
  if (!kind) context.required("kind");
  else if (!apiGroup && kind !== CLAIM) context.required("apiGroup", `unless kind is ${CLAIM}`);
  if (apiGroup) dnsSubdomain(apiGroup, context, "apiGroup");
  if (namespace) dnsLabel(namespace, context, "namespace");
}

function isClaimOrSnapshot({ apiGroup, kind }: DataSource): boolean {
  return apiGroup ? apiGroup === "snapshot.storage.k8s.io" && kind === "VolumeSnapshot" : kind === CLAIM;
}

function verifyDataSources(
  { dataSource, dataSourceRef }: Wire<IPersistentVolumeClaimSpec>,
  context: RuleContext,
): void {
  if (dataSourceRef) context.within("dataSourceRef", dataSourceRef, verifyDataSource);
  if (dataSource) context.within("dataSource", dataSource, verifyDataSource);
  if (!dataSource || !dataSourceRef) return;
  if (dataSourceRef.namespace) context.forbidden("dataSource", "when dataSourceRef has a namespace");
  else if ((["apiGroup", "kind", "name"] as const).some((key) => (dataSource[key] ?? 0) !== (dataSourceRef[key] ?? 0)))
    context.error("invalid", "dataSource", "differs from dataSourceRef; keep one of them");
}

export function checkPersistentVolumeClaimSpec(spec: Wire<IPersistentVolumeClaimSpec>, context: RuleContext): void {
  const size = spec.resources?.requests?.storage;
  if (size === undefined) context.error("required", "resources", "needs requests.storage, the size to claim");
  else positiveQuantity(size, context, "resources.requests.storage");
  wholeBytes(size, context, "resources.requests.storage");
  wholeBytes(spec.resources?.limits?.storage, context, "resources.limits.storage");
  verifyDataSources(spec, context);
}

export function checkPersistentVolumeClaimTemplate(
  { metadata }: Wire<IPersistentVolumeClaimTemplate>,
  context: RuleContext,
): void {
  if (metadata) context.within("metadata", metadata, claimTemplateMetadata);
}

export function checkPersistentVolumeClaim(claim: Wire<IPersistentVolumeClaim>, context: RuleContext): void {
  deprecatedAnnotation(claim, context, "volume.beta.kubernetes.io/storage-class", "use spec.storageClassName");
}

/**
 * A claim loses the sources that the cluster cannot use before it is checked (`DropDisabledFields` and
 * `EnforceDataSourceBackwardsCompatibility`). A template of a claim keeps them.
 */
export function exemptPersistentVolumeClaim({ spec }: Wire<IPersistentVolumeClaim>, context: RuleContext): Exemption[] {
  const dropped: Exemption[] = [];
  const isReferenceDropped = spec?.dataSourceRef?.namespace && !context.enabled(CrossNamespaceVolumeDataSource);
  if (isReferenceDropped) dropped.push({ path: "spec.dataSourceRef" });
  if (spec?.dataSource && (isReferenceDropped || !spec.dataSourceRef) && !isClaimOrSnapshot(spec.dataSource))
    dropped.push({ path: "spec.dataSource" });
  // The dataSource stays, but has nothing left to clash with.
  else if (isReferenceDropped) dropped.push({ path: "spec.dataSource", except: ["apiGroup", "kind", "name"] });
  return dropped;
}
