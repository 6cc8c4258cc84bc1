import { toYaml } from "@kubekinds/yaml";

export const REPO_URL = "https://git.example.com/team/deploy.git";

/** Each source is one of this repository, unless it has a repoURL. */
export function application(name, sources, rest = {}) {
  const located = [sources].flat().map((source) => ({ repoURL: REPO_URL, ...source }));
  const spec = {
    project: "default",
    destination: { name: "in-cluster", namespace: "shop" },
    ...(Array.isArray(sources) ? { sources: located } : { source: located[0] }),
    ...rest,
  };
  return toYaml({
    apiVersion: "argoproj.io/v1alpha1",
    kind: "Application",
    metadata: { name, namespace: "argocd" },
    spec,
  });
}

/** As an issue names the line of the file that has these words. */
export function placeOf(files, file, words) {
  return `${file}:${files[file].split("\n").findIndex((line) => line.includes(words)) + 1}`;
}
