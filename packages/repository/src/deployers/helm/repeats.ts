import { annotationList, groupOf } from "@kubekinds/cluster/internal";
import { findManifests } from "../../documents/find-manifests.js";
import type { Output, OutputIssue } from "../deployer.js";
import { isFromCrds } from "./crds.js";

/** Helm 3 installs each object by creating it, so the second of one name is refused. */
export function repeatsIn({ text, trace }: Output, fallback: string): OutputIssue[] {
  const seen = new Set<string>();
  return [...findManifests({ name: "", text, trace })].flatMap((manifest): OutputIssue[] => {
    const { apiVersion, kind, name, namespace } = manifest.reference;
    if (!apiVersion || !name || isFromCrds(manifest) || annotationList(manifest.read(), "helm.sh/hook")) return [];
    const identity = JSON.stringify([groupOf(apiVersion), kind, namespace || fallback, name]);
    if (seen.size < seen.add(identity).size) return [];
    const message = `the chart makes this ${kind} twice, which helm 3 cannot install`;
    return [{ code: "duplicate", severity: "error", message, origin: trace?.(manifest, []) }];
  });
}
