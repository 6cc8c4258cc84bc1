import { roundResources } from "@kubekinds/apimachinery/internal/updates";
import { CrossNamespaceVolumeDataSource, VolumeAttributesClass } from "@kubekinds/runtime/internal";
import { type Context, isDropped, type Stored } from "@kubekinds/runtime/internal/updates";
import type { IPersistentVolumeClaim, IPersistentVolumeSpec, IVolume } from "../../generated/types.js";

export function defaultVolume(volume: Stored<IVolume>): void {
  if (Object.keys(volume).every((key) => key === "name")) volume.emptyDir = {};
}

type Classed = Pick<Stored<IPersistentVolumeSpec>, "volumeAttributesClassName">;

/** The gate of volumeAttributesClassName drops it only from a volume or a claim itself, and not from a template. */
export function defaultPersistentVolumeClaimSpec(spec: Classed, _: Context, gated: Classed): void {
  spec.volumeAttributesClassName ??= gated.volumeAttributesClassName;
}

export function defaultPersistentVolumeSpec(
  spec: Stored<IPersistentVolumeSpec>,
  context: Context,
  gated: Classed,
): void {
  defaultPersistentVolumeClaimSpec(spec, context, gated);
  roundResources(context, spec.capacity);
}

export function defaultPersistentVolume({ spec = {} }: { spec?: Classed }, context: Context): void {
  if (isDropped(VolumeAttributesClass, context)) delete spec.volumeAttributesClassName;
}

/** dataSource and dataSourceRef are filled in from each other. Alone, dataSource can only name a claim or a snapshot. */
export function normalizeDataSources({ spec = {} }: Stored<IPersistentVolumeClaim>, context: Context): void {
  if (spec.dataSourceRef?.namespace && !context.enabled(CrossNamespaceVolumeDataSource)) delete spec.dataSourceRef;
  const { dataSource, dataSourceRef } = spec;
  if (dataSourceRef) {
    const { namespace, ...local } = dataSourceRef;
    if (!namespace) spec.dataSource ??= local;
  } else if (dataSource) {
    const source = `${dataSource.apiGroup ?? ""}/${dataSource.kind}`;
    if (source === "/PersistentVolumeClaim" || source === "snapshot.storage.k8s.io/VolumeSnapshot")
      spec.dataSourceRef = { ...dataSource };
    else delete spec.dataSource;
  }
}

export function preparePersistentVolumeClaimCreate(claim: Stored<IPersistentVolumeClaim>, context: Context): void {
  defaultPersistentVolume(claim, context);
  normalizeDataSources(claim, context);
}
