import type { Context, Stored } from "@kubekinds/runtime/internal/updates";
import type { ILeaseSpec } from "../../generated/types.js";

/** The gate CoordinatedLeaderElection, which is off in every shipped release, drops these. */
export function defaultLeaseSpec(spec: Stored<ILeaseSpec>, { beforeStrategy }: Context): void {
  if (beforeStrategy) return;
  delete spec.preferredHolder;
  delete spec.strategy;
}
