import { dnsSubdomain } from "@kubekinds/apimachinery/internal";
import { allowOnly, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IEviction } from "../../generated/types.js";

/** An eviction is never stored, so of its metadata only the name matters. */
export function checkEviction({ metadata, deleteOptions: options }: Wire<IEviction>, context: RuleContext): void {
  if (metadata?.name) dnsSubdomain(metadata.name, context, "metadata.name");
  else context.required("metadata.name", "to name the Pod");
  if (!options) return;
  if (options.propagationPolicy != null) {
    const path = "deleteOptions.propagationPolicy";
    if (options.orphanDependents != null) context.forbidden(path, "together with orphanDependents");
    else allowOnly(options.propagationPolicy, context, ["Foreground", "Background", "Orphan"], path);
  }
  for (const [index, stage] of options.dryRun?.entries() ?? [])
    allowOnly(stage, context, ["All"], ["deleteOptions", "dryRun", index]);
  if (options.ignoreStoreReadErrorWithClusterBreakingPotential)
    context.forbidden("deleteOptions.ignoreStoreReadErrorWithClusterBreakingPotential", "in an eviction");
}
