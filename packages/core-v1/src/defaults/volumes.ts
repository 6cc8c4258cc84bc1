import { roundResources } from "@kubekinds/apimachinery/internal/updates";
import { CrossNamespaceVolumeDataSource } from "@kubekinds/runtime/internal";
import type { Context, Stored } from "@kubekinds/runtime/internal/updates";
import type { IPersistentVolumeClaim, IPersistentVolumeSpec, IVolume } from "../../generated/types.js";

export function defaultVolume(volume: Stored<IVolume>): void {
  if (Object.keys(volume).every((key) => key === "name")) volume.emptyDir = {};
}

export function defaultPersistentVolumeSpec({ capacity }: Stored<IPersistentVolumeSpec>, context: Context): void {
  roundResources(context, capacity);
}

/** dataSource and dataSourceRef are filled in from each other. Alone, dataSource can only name a claim or a snapshot. */
export function preparePersistentVolumeClaimCreate(
  { spec = {} }: Stored<IPersistentVolumeClaim>,
  context: Context,
): void {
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
