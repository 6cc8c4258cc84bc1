import type { Comparison } from "./comparison.js";

/** By the name that the command line gives. */
export const COMPARISONS: Record<string, () => Promise<Comparison>> = {
  // Argo CD
  argocd: async () => (await import("./argocd/index.js")).argocd,
  "argocd-applications": async () => (await import("./argocd/index.js")).argocdApplications,
  "argocd-sets": async () => (await import("./argocd/index.js")).argocdSets,
  // Flux
  flux: async () => (await import("./flux/index.js")).flux,
  // Helm
  helm3: async () => (await import("./helm/index.js")).helm3,
  helm4: async () => (await import("./helm/index.js")).helm4,
};
