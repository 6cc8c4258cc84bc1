import type { InputText } from "@kubekinds/repository/internal";
import type { ChartCluster } from "@kubekinds/repository/internal/deployers";
import { NEWEST_RELEASE } from "@kubekinds/runtime/internal";
import type { Settings } from "../options/settings.js";

/** What the cluster has before the manifests are applied. Both are already rendered. */
export interface Existing {
  context: readonly InputText[];
  earlier: readonly InputText[];
}

export function chartClusterOf(settings: Settings, _existing: Existing): ChartCluster {
  return { kubernetesVersion: settings.kubernetesVersion ?? `1.${NEWEST_RELEASE}`, close: async () => {} };
}
