// What differs between releases of Flux. The cluster's is told by its controllers or by a FluxInstance.

import { textAt, textsAt } from "@kubekinds/cluster/internal";
import { exactJson } from "@kubekinds/runtime/internal";
import type { KnownObjects, RenderOptions } from "../deployer.js";

export interface Installation {
  /** Whether a variable that is not set stops a Kustomization. Undefined if nothing tells. */
  isStrict: boolean | undefined;
  /** Before 2.9, that holds only for a bare `${NAME}`. */
  isStrictInEveryForm: boolean;
  /** An entry of `images` keeps what the kustomization's own entry for that name has besides. */
  mergesImages: boolean;
  postRendersHooks: boolean;
  /** An artifact's digest is added to its chart's version. */
  tracksDigests: boolean;
}

/** Where no object tells, it is the release whose CRDs are locked, or else 2.8. */
export function installationOf(objects: KnownObjects, { remotes }: RenderOptions): Installation {
  const [kustomize, helm] = ["kustomize-controller", "helm-controller"].map(
    (name) => objects.find({ group: "apps", kind: "Deployment", name })?.object,
  );
  const instance = objects.find({ group: "fluxcd.controlplane.io", kind: "FluxInstance", name: "flux" })?.object;
  const images = textsAt(kustomize, "spec.template.spec.containers.*.image").map(({ value }) => value);
  // Flux 2.N has kustomize-controller 1.N. A range that leaves N open tells nothing.
  const ofImage = /kustomize-controller:v?1\.(\d+)\.(\d+)/.exec(images.join(" "));
  const ofInstance = /^[v~=]*2\.(\d+)(?:\.(\d+))?/.exec(textAt(instance, "spec", "distribution", "version") ?? "");
  const shown = ofImage ?? ofInstance;
  const [, minor, patch = Infinity] = shown ?? /^v2\.(\d+)\.(\d+)/.exec(remotes.tagOf?.("flux") ?? "") ?? [];
  const isRecent = Number(minor) >= 9;

  /** It is in a controller's arguments, or in a patch that a FluxInstance has for them. */
  function gate(name: string, controller: unknown): boolean | undefined {
    const last = [...exactJson(controller ?? instance ?? null).matchAll(new RegExp(`\\b${name}=(\\w+)`, "g"))].at(-1);
    return last && /^[t1]/i.test(last[1] as string);
  }

  return {
    // The lock may hold only the default of `init`, which is too little to refuse a Kustomization on.
    isStrict: gate("StrictPostBuildSubstitutions", kustomize) ?? (shown ? isRecent : undefined),
    isStrictInEveryForm: isRecent,
    mergesImages: Number(minor) > 9 || (isRecent && Number(patch) >= (ofImage ? 4 : 3)),
    postRendersHooks: isRecent && !gate("UseHelm3Defaults", helm),
    tracksDigests: !gate("DisableChartDigestTracking", helm),
  };
}
