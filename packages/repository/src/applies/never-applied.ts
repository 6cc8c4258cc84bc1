// Much of a repository has an apiVersion and a kind, and is still read by some tool and never sent to a cluster.

import { KIND_INDEX } from "@kubekinds/cluster/internal";
import { isObject } from "@kubekinds/runtime/internal";

/** The groups, or where there is none the apiVersions, of the files that tools read. */
const TOOL_GROUPS: ReadonlySet<string> = new Set(
  `skaffold kpt.dev fn.kpt.dev backstage.io scaffolder.backstage.io eksctl.io k3d.io kind.x-k8s.io kops.k8s.io
  k0sctl.k0sproject.io kubeadm.k8s.io kubelet.config.k8s.io kubeproxy.config.k8s.io kubescheduler.config.k8s.io
  apiserver.config.k8s.io audit.k8s.io kuttl.dev chainsaw.kyverno.io cli.kyverno.io`.split(/\s+/),
);

const LOCAL_CONFIG = "config.kubernetes.io/local-config";
const FUNCTION = "config.kubernetes.io/function";

/** Why kustomize would leave the object out of what it builds, or why nothing of it can be read. */
export function whyNeverApplied(object: unknown): string | undefined {
  if (!isObject(object)) return undefined;
  if (object.apiVersion === "builtin") return "the settings of a kustomize plugin";
  if (typeof object.kind === "string" && object.kind.startsWith("ENC[") && "sops" in object)
    return "wholly encrypted by SOPS";
  const annotations = isObject(object.metadata) ? object.metadata.annotations : undefined;
  if (!isObject(annotations)) return undefined;
  // As IgnoreLocal in kustomize: any value but false counts.
  if (LOCAL_CONFIG in annotations && String(annotations[LOCAL_CONFIG]) !== "false") return "marked as local-config";
  return FUNCTION in annotations ? "the settings of a kustomize plugin" : undefined;
}

/** For an object whose kind is not known. With no metadata it has no name, so no cluster could take it. */
export function isToolSettings(object: unknown): boolean {
  if (!isObject(object) || typeof object.apiVersion !== "string") return false;
  // In a shipped apiVersion an unknown kind is a slip, but for the Config of a kubeconfig.
  if (Object.hasOwn(KIND_INDEX, object.apiVersion) && object.kind !== "Config") return false;
  const hasMetadata = Object.keys(object).some((key) => key.toLowerCase() === "metadata");
  return !hasMetadata || TOOL_GROUPS.has(object.apiVersion.split("/")[0] as string);
}
