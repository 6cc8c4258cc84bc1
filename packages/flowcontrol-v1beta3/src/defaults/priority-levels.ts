import type { Stored } from "@kubekinds/runtime/internal/updates";
import type { IPriorityLevelConfiguration } from "../../generated/types.js";

/** The field is no pointer in this version, so only an annotation tells no shares from none given. */
export function defaultPriorityLevelConfiguration({ metadata, spec }: Stored<IPriorityLevelConfiguration>): void {
  const keepsZero = metadata?.annotations?.["flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares"];
  if (spec?.limited && keepsZero === undefined) spec.limited.nominalConcurrencyShares ??= 30;
}
