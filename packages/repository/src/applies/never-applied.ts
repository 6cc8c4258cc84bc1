// Much of a repository has an apiVersion and a kind, and is still read by some tool and never sent to a cluster.

import { KIND_INDEX, typeOf } from "@kubekinds/cluster/internal";
import { isObject, nearest } from "@kubekinds/runtime/internal";

/** The groups, or where there is none the apiVersions, of the files that tools read. */
const TOOL_GROUPS: ReadonlySet<string> = new Set(
  `skaffold kpt.dev fn.kpt.dev backstage.io scaffolder.backstage.io eksctl.io k3d.io kind.x-k8s.io kops.k8s.io
  k0sctl.k0sproject.io kubeadm.k8s.io kubelet.config.k8s.io kubeproxy.config.k8s.io kubescheduler.config.k8s.io
  apiserver.config.k8s.io audit.k8s.io kuttl.dev chainsaw.kyverno.io cli.kyverno.io`.split(/\s+/),
);

export const WHOLLY_ENCRYPTED = "wholly encrypted by SOPS";

const LOCAL_CONFIG = "config.kubernetes.io/local-config";
const FUNCTION = "config.kubernetes.io/function";

/** Why kustomize would leave the object out of what it builds, or why nothing of it can be read. */
export function whyNeverApplied(object: unknown): string | undefined {
  if (!isObject(object)) return undefined;
  if (object.apiVersion === "builtin") return "the settings of a kustomize plugin";
  if (typeof object.kind === "string" && object.kind.startsWith("ENC[") && "sops" in object) return WHOLLY_ENCRYPTED;
  const annotations = isObject(object.metadata) ? object.metadata.annotations : undefined;
  if (!isObject(annotations)) return undefined;
  // As IgnoreLocal in kustomize: any value but false counts.
  if (LOCAL_CONFIG in annotations && String(annotations[LOCAL_CONFIG]) !== "false") return "marked as local-config";
  return FUNCTION in annotations ? "the settings of a kustomize plugin" : undefined;
}

/** For an object whose kind is not known. */
export function isToolSettings(object: unknown): boolean {
  const type = typeOf(object);
  if (!type) return false;
  const { apiVersion, kind } = type;
  if (TOOL_GROUPS.has(apiVersion.split("/")[0] as string)) return true;
  // A kubeconfig has the apiVersion v1. Any other shipped apiVersion or kind shows a slip in a manifest.
  const isShipped =
    Object.hasOwn(KIND_INDEX, apiVersion) || Object.values(KIND_INDEX).some((kinds) => Object.hasOwn(kinds, kind));
  if (isShipped && kind !== "Config") return false;
  // Settings stand at the top, where an object has its metadata and spec, however those are spelt.
  return Object.keys(object as object).every((key) => !nearest(key, ["metadata", "spec"]));
}
