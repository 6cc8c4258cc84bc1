// Every deployer, with the files and objects that ask for it. A run that does not render loads only this.
import type { Deployer } from "./deployer.js";

export interface Listed {
  /** The kind that reports give its files, and what matches their names. A name comes with its folder's. */
  file?: { kind: string; name: RegExp };
  /** The kinds of its objects, by API group. */
  kinds?: Record<string, string[]>;
  load(): Promise<{ deployer: Deployer }>;
}

export const DEPLOYERS: Listed[] = [
  {
    kinds: {
      "kustomize.toolkit.fluxcd.io": ["Kustomization"],
      "helm.toolkit.fluxcd.io": ["HelmRelease"],
      "fluxcd.controlplane.io": ["ResourceSet"],
    },
    load: () => import("./flux/index.js"),
  },
  {
    file: { kind: "Kustomization", name: /\/(?:kustomization\.ya?ml|Kustomization)$/ },
    load: () => import("./kustomize/index.js"),
  },
  { file: { kind: "Chart", name: /\/Chart\.yaml$/ }, load: () => import("./helm/index.js") },
  { kinds: { "argoproj.io": ["Application", "ApplicationSet"] }, load: () => import("./argo-cd.js") },
  {
    file: { kind: "Helmfile", name: /(?:^helmfile\.d\/.*|\/helmfile(?:[.-].*)?)\.ya?ml(?:\.gotmpl)?$/ },
    load: () => import("./helmfile.js"),
  },
  {
    file: { kind: "Bundle", name: /\/fleet\.ya?ml$/ },
    kinds: {
      "addons.cluster.x-k8s.io": ["HelmChartProxy"],
      "config.projectsveltos.io": ["ClusterProfile", "Profile"],
      "configsync.gke.io": ["RepoSync", "RootSync"],
      "fleet.cattle.io": ["Bundle", "GitRepo", "HelmOp"],
      "helm.cattle.io": ["HelmChart"],
      "helm.crossplane.io": ["Release"],
      "kappctrl.k14s.io": ["App"],
      "packaging.carvel.dev": ["PackageInstall"],
    },
    load: () => import("./others.js"),
  },
];
