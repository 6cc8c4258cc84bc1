export interface Removal {
  /** The first release without it. */
  release: string;
  replacement: string;
}

/** Kinds that were gone before the oldest release shipped: apiVersions, kinds, release, and the apiVersion to use. */
const REMOVALS: [apiVersions: string, kinds: string, release: string, successor: string][] = [
  ["extensions/v1beta1", "DaemonSet Deployment ReplicaSet", "1.16", "apps/v1"],
  ["extensions/v1beta1", "NetworkPolicy", "1.16", "networking.k8s.io/v1"],
  ["extensions/v1beta1 networking.k8s.io/v1beta1", "Ingress", "1.22", "networking.k8s.io/v1"],
];

export function removalOf(apiVersion: string, kind: string): Removal | undefined {
  const found = REMOVALS.find(
    ([apiVersions, kinds]) => apiVersions.split(" ").includes(apiVersion) && kinds.split(" ").includes(kind),
  );
  return found && { release: found[2], replacement: found[3] };
}
