import { allowOnly, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IEviction } from "../../generated/types.js";

export function checkEviction({ deleteOptions: options }: Wire<IEviction>, report: Report): void {
  if (!options) return;
  if (options.propagationPolicy != null) {
    const path = "deleteOptions.propagationPolicy";
    if (options.orphanDependents != null) report.forbidden(path, "together with orphanDependents");
    else allowOnly(options.propagationPolicy, report, ["Foreground", "Background", "Orphan"], path);
  }
  for (const [index, stage] of options.dryRun?.entries() ?? [])
    allowOnly(stage, report, ["All"], ["deleteOptions", "dryRun", index]);
  if (options.ignoreStoreReadErrorWithClusterBreakingPotential)
    report.forbidden("deleteOptions.ignoreStoreReadErrorWithClusterBreakingPotential", "in an eviction");
}
