// Every deployer, with the files and objects that ask for it. A run that does not render loads only this.
import type { Deployer } from "./deployer.js";

export interface Listed {
  /** The kind that reports give its files, and the test for one. */
  file?: { kind: string; is(name: string, text: string): boolean };
  /** The kinds of its objects, by API group. */
  kinds?: Record<string, string[]>;
  load(): Promise<{ deployer: Deployer }>;
}

/** One may have any name, so its keys tell. A chart's values may have the same. */
function isHelmfile(name: string, text: string): boolean {
  if (!/^(?:releases|helmfiles) *:/m.test(text) || name.startsWith("values")) return false;
  return (
    name.startsWith("helmfile") || /^(?:helmfiles|helmDefaults|bases) *:|^[ -]+(?:chart|inherit|<<) *:/m.test(text)
  );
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
    file: { kind: "Kustomization", is: (name) => /^(?:kustomization\.ya?ml|Kustomization)$/.test(name) },
    load: () => import("./kustomize/index.js"),
  },
  { file: { kind: "Chart", is: (name) => name === "Chart.yaml" }, load: () => import("./helm/index.js") },
  { kinds: { "argoproj.io": ["Application", "ApplicationSet"] }, load: () => import("./argo-cd.js") },
  {
    file: { kind: "Helmfile", is: isHelmfile },
    load: () => import("./helmfile.js"),
  },
  {
    file: { kind: "Bundle", is: (name) => /^fleet\.ya?ml$/.test(name) },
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
