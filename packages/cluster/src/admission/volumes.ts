// Keeps storage from being deleted while it is in use, and a claim from growing where its class does not allow that.
import { type Fields, ownValue, valueAt } from "@kubekinds/runtime/internal";
import { mapAt, textAt } from "../field-patterns.js";
import { amountsOf } from "./amounts.js";
import { STORAGE_CLASS, STORAGE_CLASS_ANNOTATION } from "./default-classes.js";
import { CLAIM } from "./pods.js";
import { type AdmissionPlugin, denial } from "./request.js";

/** Each finalizer, and the first release that adds it. */
const FINALIZERS: Record<string, [finalizer: string, since: number]> = {
  PersistentVolume: ["kubernetes.io/pv-protection", 0],
  PersistentVolumeClaim: ["kubernetes.io/pvc-protection", 0],
  "VolumeAttributesClass.storage.k8s.io": ["kubernetes.io/vac-protection", 32],
};

export const storageObjectInUseProtection: AdmissionPlugin = {
  mutate(request, { release }): undefined {
    const [finalizer, since = 0] = ownValue(FINALIZERS, request.groupKind) ?? [];
    if (!finalizer || release < since || !request.is(request.groupKind, "CREATE")) return;
    const finalizers = (valueAt(request.object, ["metadata", "finalizers"]) ?? []) as string[];
    if (!finalizers.includes(finalizer)) request.set(["metadata", "finalizers"], [...finalizers, finalizer]);
  },
};

/** The annotation wins, even if it is empty. */
export function storageClassOf(claim: Fields | undefined): string {
  const annotated = ownValue(mapAt(claim, "metadata", "annotations"), STORAGE_CLASS_ANNOTATION);
  return annotated ?? textAt(claim, "spec", "storageClassName") ?? "";
}

function sizeOf(claim: Fields | undefined): bigint {
  return amountsOf(mapAt(claim, "spec", "resources", "requests")).get("storage") ?? 0n;
}

export const persistentVolumeClaimResize: AdmissionPlugin = {
  isLiveOnly: true,
  validate(request, listers) {
    if (!request.is(CLAIM, "UPDATE") || sizeOf(request.object) <= sizeOf(request.oldObject)) return undefined;
    const path = ["spec", "resources", "requests", "storage"];
    if (textAt(request.oldObject, "status", "phase") !== "Bound") return denial(path, "can grow only in a bound claim");
    const name = storageClassOf(request.object);
    const canGrow =
      name === storageClassOf(request.oldObject) && listers.get(STORAGE_CLASS, "", name)?.allowVolumeExpansion;
    return canGrow
      ? undefined
      : denial(path, "can grow only if the claim has a StorageClass with allowVolumeExpansion");
  },
};
