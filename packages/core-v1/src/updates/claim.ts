// ValidatePersistentVolumeClaimUpdate. A claim is taken to be bound, unless it was read back and is not.
import { compareQuantities, RecoverVolumeExpansionFailure, type RuleContext } from "@kubekinds/runtime/internal";
import {
  type Context,
  immutable,
  immutableParts,
  type Ratcheting,
  refuseChange,
  type Stored,
  without,
} from "@kubekinds/runtime/internal/updates";
import type { IPersistentVolumeClaim, IPersistentVolumeClaimSpec } from "../../generated/types.js";
import { defaultPersistentVolume, normalizeDataSources } from "../defaults/volumes.js";

type Claim = Stored<IPersistentVolumeClaim>;
type Spec = Stored<IPersistentVolumeClaimSpec>;

const CLASS_ANNOTATION = "volume.beta.kubernetes.io/storage-class";
const ADVICE = "create a new claim and copy the data, since deleting this one may delete its volume";

export function allocatePersistentVolumeClaim(claim: Claim): void {
  const { resources, volumeAttributesClassName: className } = claim.spec ?? {};
  if (claim.metadata?.uid && claim.status?.phase !== "Bound") return;
  claim.status = {
    capacity: { ...resources?.requests },
    ...(className && { currentVolumeAttributesClassName: className }),
    ...claim.status,
    phase: "Bound",
  };
}

export function preparePersistentVolumeClaimUpdate(next: Claim, previous: Claim, context: Context): void {
  const { spec } = next;
  // A claim that has a source keeps one of any kind (EnforceDataSourceBackwardsCompatibility).
  if (spec?.dataSource && previous.spec?.dataSourceRef) spec.dataSourceRef ??= { ...spec.dataSource };
  // Nor does a feature gate drop its source, so a namespace in it counts as a change (DropDisabledFields).
  if (!(spec?.dataSourceRef?.namespace && previous.spec?.dataSourceRef)) normalizeDataSources(next, context);
  if (previous.spec?.volumeAttributesClassName === undefined) defaultPersistentVolume(next, context);
}

/** A class may be named once, or move from the old annotation to the field. Tells whether the field may differ. */
function verifyClass(next: Claim, previous: Claim, context: RuleContext): boolean {
  const [annotation, oldAnnotation] = [next, previous].map(({ metadata }) => metadata?.annotations?.[CLASS_ANNOTATION]);
  const className = next.spec?.storageClassName;
  const isNamedNow = previous.spec?.storageClassName === undefined && className === (oldAnnotation ?? className);
  const leavesAnnotation = isNamedNow && className !== undefined && annotation === undefined;
  if (!leavesAnnotation)
    immutable(
      annotation || undefined,
      oldAnnotation || undefined,
      context,
      ["metadata", "annotations", CLASS_ANNOTATION],
      ADVICE,
    );
  return isNamedNow;
}

/** A request may go back down after a failed expansion, but never to the volume's size or below. */
function verifySize(next: Claim, previous: Claim, context: RuleContext): void {
  const [size, oldSize] = [next, previous].map(({ spec }) => spec?.resources?.requests?.storage);
  if (size === undefined || oldSize === undefined || compareQuantities(size, oldSize) >= 0) return;
  if (
    context.enabled(RecoverVolumeExpansionFailure) &&
    compareQuantities(size, previous.status?.capacity?.storage ?? 0) > 0
  )
    return;
  refuseChange(size, oldSize, context, "spec.resources.requests.storage", "can grow, but cannot shrink", ADVICE);
}

function withoutResizableFields(spec: Spec): Spec {
  return {
    ...without(spec, "volumeAttributesClassName"),
    resources: { ...spec.resources, requests: without(spec.resources?.requests, "storage") },
  };
}

export function checkPersistentVolumeClaimUpdate(
  next: Claim,
  previous: Claim,
  context: RuleContext,
  ratcheting: Ratcheting,
): void {
  ratcheting.allowIfPresent({ rule: "selectorValue" });
  for (const field of ["spec.dataSource.apiGroup", "spec.dataSourceRef.apiGroup"])
    ratcheting.allowIfPresent({ rule: "dnsSubdomain", field });
  const isBound = previous.status?.phase === "Bound";
  const [now = {}, old = {}] = [next, previous].map(({ spec = {} }) =>
    isBound ? withoutResizableFields(spec) : { ...spec },
  );
  if (verifyClass(next, previous, context)) delete now.storageClassName;
  if (!old.volumeName) delete now.volumeName;
  immutableParts(now, old, context, "spec", ADVICE);
  if (isBound) verifySize(next, previous, context);
  const [className, oldClassName] = [next, previous].map(({ spec }) => spec?.volumeAttributesClassName);
  const isApplied = context.release >= 34 ? previous.status?.currentVolumeAttributesClassName : oldClassName;
  if (isApplied !== undefined && !className)
    refuseChange(
      className,
      oldClassName,
      context,
      "spec.volumeAttributesClassName",
      "can name another class, but cannot be removed",
      ADVICE,
    );
}
