// Every deployer, with the files and objects that ask for it. A run that does not render loads only this.
import { basename } from "node:path";
import type { InputText } from "../documents/input-text.js";
import type { ObjectReference } from "../documents/manifest.js";
import { type Deployer, unbuiltRoot } from "./deployer.js";

export interface Listed {
  /** The kind that reports give its files, and the test for one. */
  file?: { kind: string; is(name: string, text: string): boolean };
  /** The kinds of its objects, by API group. */
  kinds?: Record<string, string[]>;
  /** Those of its kinds that usually refer to what other roots render, and so are built after them. */
  late?: string[];
  load(): Promise<{ deployer: Deployer }>;
}

/** One may have any name, so its keys tell. A chart's values may have the same. */
function isHelmfile(name: string, text: string): boolean {
  if (!/^(?:releases|helmfiles) *:/m.test(text) || name.startsWith("values")) return false;
  return (
    name.startsWith("helmfile") || /^(?:helmfiles|helmDefaults|bases) *:|^[ -]+(?:chart|inherit|<<) *:/m.test(text)
  );
}

/** For a tool whose roots are found and not built, so that a run does not pass in silence. */
function unrendered(reason: string): Listed["load"] {
  return async () => ({ deployer: () => () => [unbuiltRoot("what this deploys", "unchecked", reason)] });
}

export const DEPLOYERS: Listed[] = [
  {
    kinds: {
      "kustomize.toolkit.fluxcd.io": ["Kustomization"],
      "helm.toolkit.fluxcd.io": ["HelmRelease"],
      "fluxcd.controlplane.io": ["ResourceSet"],
    },
    late: ["HelmRelease"],
    load: () => import("./flux/index.js"),
  },
  {
    file: { kind: "Kustomization", is: (name) => /^(?:kustomization\.ya?ml|Kustomization)$/.test(name) },
    load: () => import("./kustomize/index.js"),
  },
  { file: { kind: "Chart", is: (name) => name === "Chart.yaml" }, load: () => import("./helm/index.js") },
  { kinds: { "argoproj.io": ["ApplicationSet"] }, load: () => import("./applicationset/index.js") },
  { kinds: { "argoproj.io": ["Application"] }, load: () => import("./argocd/index.js") },
  {
    file: { kind: "Helmfile", is: isHelmfile },
    // Its templates and hooks may run any program.
    load: unrendered("kubekinds does not run helmfile; pipe in the output of helmfile template"),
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
    load: unrendered("kubekinds does not render for this tool; pipe in the manifests that it would apply"),
  },
];

export function deployerOfFile({ name, text }: InputText): Listed | undefined {
  const own = basename(name);
  return DEPLOYERS.find(({ file }) => file?.is(own, text));
}

export function deployerOfObject({
  apiVersion,
  kind,
}: Pick<ObjectReference, "apiVersion" | "kind">): Listed | undefined {
  const group = apiVersion?.split("/")[0] ?? "";
  return group.includes(".") ? DEPLOYERS.find(({ kinds }) => kinds?.[group]?.includes(kind ?? "")) : undefined;
}

/** Far quicker than parsing, and it serves for a template too. */
export function mayAskForRoots(text: string): boolean {
  return DEPLOYERS.some(({ kinds = {} }) =>
    Object.entries(kinds).some(([group, names]) => text.includes(group) && names.some((name) => text.includes(name))),
  );
}
