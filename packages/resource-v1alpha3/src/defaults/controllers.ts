// Only 1.31 has these fields, and there the gate DRAControlPlaneController is off and drops them.
import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { IDeviceClassSpec, IResourceClaim } from "../../generated/types.js";

export function defaultDeviceClassSpec(spec: Stored<IDeviceClassSpec>): void {
  delete spec.suitableNodes;
}

/** A template keeps it. */
export function defaultResourceClaim({ spec = {} }: Stored<IResourceClaim>): void {
  delete spec.controller;
}
