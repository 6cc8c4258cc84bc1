// Fills the defaults of a namespace's LimitRanges into a new pod, and holds pods and claims to their bounds.
import type { ILimitRange } from "@kubekinds/core-v1";
import { valueAt, type Wire } from "@kubekinds/runtime/internal";
import { mapAt } from "../field-patterns.js";
import { claimOutOfBounds, podOutOfBounds } from "./limit-bounds.js";
import { faultsOfDefaults, fillDefaults, type Limit } from "./limit-defaults.js";
import type { Listers } from "./listers.js";
import { CLAIM, type Pod } from "./pods.js";
import { type AdmissionPlugin, type AdmissionRequest, denials } from "./request.js";

function limitRangesOf({ namespace }: AdmissionRequest, listers: Listers): Limit[][] {
  return listers.list("LimitRange", namespace).map((member) => {
    const { spec } = listers.stored<Wire<ILimitRange>>(member);
    return (spec?.limits ?? []).map((item, index) => ({ member, index, item }));
  });
}

export const limitRanger: AdmissionPlugin = {
  judgesTemplates: true,
  mutate(request, listers) {
    if (!request.is("Pod", "CREATE")) return undefined;
    const unfilled = request.object as Pod;
    const fillings = new Map(limitRangesOf(request, listers).flatMap((limits) => [...fillDefaults(request, limits)]));
    // A live cluster goes on to validate the filled pod. A set has validated it already.
    if (listers.live) return undefined;
    const { kubernetesVersion, featureGates } = listers.store.options;
    const faults = faultsOfDefaults(unfilled, request.object as Pod, fillings, { kubernetesVersion, featureGates });
    return denials(faults, "limitRange");
  },
  validate(request, listers) {
    const isPod = request.is("Pod", "CREATE");
    if (!isPod && !request.is(CLAIM, "CREATE", "UPDATE")) return undefined;
    const limits = limitRangesOf(request, listers).flat();
    // Nothing may keep an object that is being deleted from losing its finalizers.
    if (limits.length === 0 || valueAt(request.oldObject, ["metadata", "deletionTimestamp"])) return undefined;
    const faults = isPod
      ? podOutOfBounds(request.object as Pod, limits)
      : claimOutOfBounds(mapAt(request.object, "spec", "resources", "requests"), limits);
    return denials(faults, "limitRange");
  },
};
