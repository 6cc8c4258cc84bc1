import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import { allowOnly, type Report, type Wire } from "@kubekinds/runtime/internal";
import type { IEviction } from "../../generated/types.js";

/** An eviction is never stored, so of its metadata only the name matters. */
export function checkEviction({ metadata, deleteOptions: options }: Wire<IEviction>, report: Report): void {
  if (metadata?.name) dnsSubdomain(metadata.name, report, "metadata.name");
  else report.required("metadata.name", "to name the Pod");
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
