// What helm-controller does to a chart's output: each post-renderer in turn, and then commonMetadata.
import { annotationList, objectsAt } from "@kubekinds/cluster/internal";
import { exactJson, valueAt } from "@kubekinds/runtime/internal";
import { findManifests } from "../../documents/find-manifests.js";
import type { Manifest } from "../../documents/manifest.js";
import type { Output } from "../deployer.js";
import { isFromCrds, STAND_IN } from "../helm/release.js";
import { type KustomizeRequest, postRender } from "../kustomize/index.js";
import { withCommonMetadata, withImages, withPatches } from "./edits.js";
import { withStandIn } from "./fields.js";
import type { Context } from "./sources.js";

const isHook = (manifest: Manifest): boolean => !!annotationList(manifest.read(), "helm.sh/hook");

/** For each `postRenderStrategy`, the groups of objects that are post-rendered together. */
const STREAMS: Record<string, ((manifest: Manifest) => boolean)[]> = {
  nohooks: [(manifest) => !isHook(manifest)],
  combined: [() => true],
  separate: [(manifest) => !isHook(manifest), isHook],
};

/** Flux adds its labels with kustomize's library, which refuses a key or an object that is there twice. */
function hasRepeats(manifests: Manifest[]): boolean {
  const identities = new Set(manifests.map(({ reference }) => exactJson(reference)));
  return identities.size < manifests.length || manifests.some(({ problems }) => problems.length > 0);
}

export async function postRendered(
  rendered: Output,
  strategy: string,
  { declaration, sources, options }: Context,
): Promise<Output> {
  const spec = withStandIn(valueAt(declaration.object, ["spec"]), declaration, STAND_IN);
  const renderers = objectsAt(spec, "postRenderers.*.kustomize").map(({ value, path }): KustomizeRequest["edit"] => {
    const at = ["spec", ...path];
    return (own, from) => withImages(withPatches(own, value, at, from), value, at, from);
  });
  const manifests = [...findManifests({ name: "", text: rendered.text })].filter(({ hasValue }) => hasValue);
  let output = rendered;
  for (const isInStream of Object.hasOwn(STREAMS, strategy) ? (STREAMS[strategy] ?? []) : []) {
    const skip = (manifest: Manifest): boolean => isFromCrds(manifest) || !isInStream(manifest);
    const stream = manifests.filter((manifest) => !skip(manifest));
    const edits = [...renderers];
    if (valueAt(spec, ["commonMetadata"]) || hasRepeats(stream))
      edits.push((own, from) => withCommonMetadata(own, spec, from));
    for (const edit of stream.length > 0 ? edits : [])
      output = await postRender(output, { edit, skip, originOf: declaration.originOf }, sources, options);
  }
  return output;
}
