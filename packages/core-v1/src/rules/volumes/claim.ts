import {
  claimTemplateMetadata,
  dnsLabel,
  dnsSubdomain,
  isWholeQuantity,
  positiveQuantity,
  type QuantityValue,
} from "@kubekinds/apimachinery/internal";
import type { Fields, Report, Wire } from "@kubekinds/runtime/internal";
import type {
  IPersistentVolumeClaim,
  IPersistentVolumeClaimSpec,
  IPersistentVolumeClaimTemplate,
  ITypedObjectReference,
} from "../../../generated/types.js";
import { deprecatedAnnotation } from "../annotations.js";
import { namedReference } from "./references.js";

type DataSource = Wire<ITypedObjectReference>;

const CLAIM = "PersistentVolumeClaim";

export function accessModes(modes: string[], report: Report): void {
  if (modes.includes("ReadWriteOncePod") && modes.some((mode) => mode !== "ReadWriteOncePod"))
    report.error("forbidden", "", "has ReadWriteOncePod, which allows no other mode");
}

function wholeBytes(size: QuantityValue | undefined, report: Report, path: string): void {
  if (size !== undefined && !isWholeQuantity(size))
    report.warn("invalid", path, `found ${report.show(size)}, which is not a whole number of bytes`);
}

function verifyDataSource(source: DataSource, report: Report): void {
  const { apiGroup, kind, namespace } = source;
  namedReference(source, report);
  if (!kind) report.required("kind");
  else if (!apiGroup && kind !== CLAIM) report.required("apiGroup", `unless kind is ${CLAIM}`);
  if (apiGroup) dnsSubdomain(apiGroup, report, "apiGroup");
  if (namespace) dnsLabel(namespace, report, "namespace");
}

function isClaimOrSnapshot({ apiGroup, kind }: DataSource): boolean {
  return apiGroup ? apiGroup === "snapshot.storage.k8s.io" && kind === "VolumeSnapshot" : kind === CLAIM;
}

function verifyDataSources({ dataSource, dataSourceRef }: Wire<IPersistentVolumeClaimSpec>, report: Report): void {
  if (!dataSource && !dataSourceRef) return;
  // A claim of its own loses the sources that the cluster cannot use, unchecked. A template keeps them.
  const isDropping = String((report.root as Fields).kind).startsWith(CLAIM);
  const reference = isDropping && dataSourceRef?.namespace ? null : dataSourceRef;
  if (reference) report.within("dataSourceRef", reference, verifyDataSource);
  if (!dataSource || (isDropping && !reference && !isClaimOrSnapshot(dataSource))) return;
  report.within("dataSource", dataSource, verifyDataSource);
  if (reference?.namespace) report.forbidden("dataSource", "when dataSourceRef has a namespace");
  else if (
    reference &&
    (["apiGroup", "kind", "name"] as const).some((key) => (dataSource[key] ?? 0) !== (reference[key] ?? 0))
  )
    report.error("invalid", "dataSource", "differs from dataSourceRef; keep one of them");
}

export function checkPersistentVolumeClaimSpec(spec: Wire<IPersistentVolumeClaimSpec>, report: Report): void {
  const size = spec.resources?.requests?.storage;
  if (size === undefined) report.error("required", "resources", "needs requests.storage, the size to claim");
  else positiveQuantity(size, report, "resources.requests.storage");
  wholeBytes(size, report, "resources.requests.storage");
  wholeBytes(spec.resources?.limits?.storage, report, "resources.limits.storage");
  verifyDataSources(spec, report);
}

export function checkPersistentVolumeClaimTemplate(
  { metadata }: Wire<IPersistentVolumeClaimTemplate>,
  report: Report,
): void {
  if (metadata) report.within("metadata", metadata, claimTemplateMetadata);
}

export function checkPersistentVolumeClaim(claim: Wire<IPersistentVolumeClaim>, report: Report): void {
  deprecatedAnnotation(claim, report, "volume.beta.kubernetes.io/storage-class", "use spec.storageClassName");
}
