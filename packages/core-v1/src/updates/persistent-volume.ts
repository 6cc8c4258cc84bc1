// ValidatePersistentVolumeUpdate.
import { stableLabelOf } from "@kubekinds/core-v1/internal";
import { MutablePVNodeAffinity, type RuleContext } from "@kubekinds/runtime/internal";
import {
  differences,
  immutable,
  immutableOnceSet,
  immutableParts,
  type Ratcheting,
  refuseChange,
  type Stored,
  without,
} from "@kubekinds/runtime/internal/updates";
import type { IPersistentVolumeSpec } from "../../generated/types.js";

type Spec = Stored<IPersistentVolumeSpec>;

/** What is left is the volume's source, such as `csi` or `nfs`. */
function sourceOf(spec: Spec): Spec {
  return without(
    spec,
    "accessModes",
    "capacity",
    "claimRef",
    "mountOptions",
    "nodeAffinity",
    "persistentVolumeReclaimPolicy",
    "storageClassName",
    "volumeAttributesClassName",
    "volumeMode",
  );
}

export function checkPersistentVolumeSpecUpdate(
  next: Spec,
  previous: Spec,
  context: RuleContext,
  ratcheting: Ratcheting,
): void {
  ratcheting.allowIfPresent({ rule: "labelValue", within: "nodeAffinity" });
  const source = sourceOf(next);
  if (source.csi && !previous.csi?.controllerExpandSecretRef)
    source.csi = without(source.csi, "controllerExpandSecretRef");
  immutableParts(source, sourceOf(previous), context, "");
  immutable(next.volumeMode, previous.volumeMode, context, "volumeMode");
  // A node affinity may move from a beta label to its stable one.
  const movesToStableLabels = [...differences(next.nodeAffinity, previous.nodeAffinity)].every(
    ({ path, now, old }) => path.at(-1) === "key" && now === stableLabelOf(`${old}`),
  );
  if (!movesToStableLabels && !context.enabled(MutablePVNodeAffinity))
    immutableOnceSet(next.nodeAffinity, previous.nodeAffinity, context, "nodeAffinity");
  if (next.volumeAttributesClassName === undefined)
    refuseChange(
      undefined,
      previous.volumeAttributesClassName,
      context,
      "volumeAttributesClassName",
      "can name another class, but cannot be removed",
    );
}
