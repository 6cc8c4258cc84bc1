// A build's inputs, as validateCommonSpec in openshift-apiserver checks them against its strategy.
import { duplicate, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IBuildSource, IBuildSpec, IImageSource } from "../../generated/types.js";
import { pathNotAbove } from "./paths.js";
import { usesDocker } from "./strategy.js";

export function checkImageSource({ as, paths }: Wire<IImageSource>, context: RuleContext): void {
  if (!as?.length && !paths?.length) context.required("paths", "unless as is set");
  for (const [index, name] of as?.entries() ?? []) if (!name) context.required(["as", index]);
}

export function checkBuildSource({ images, contextDir }: Wire<IBuildSource>, context: RuleContext): void {
  if (contextDir) pathNotAbove(contextDir, context, "contextDir");
  const seen = new Set<string>();
  for (const [index, { as }] of images?.entries() ?? []) {
    for (const [position, name] of as?.entries() ?? []) {
      if (name && seen.has(name)) duplicate(name, context, ["images", index, "as", position]);
      seen.add(name);
    }
  }
}

export function checkBuildSpec(
  { source, strategy }: Pick<Wire<IBuildSpec>, "source" | "strategy">,
  context: RuleContext,
): void {
  if (!strategy) return;
  const { git, dockerfile, images } = source ?? {};
  // The type "Binary" stands for an empty `binary`.
  const hasBinary = !!source?.binary || source?.type === "Binary";
  if (git && hasBinary && !strategy.customStrategy) context.forbidden("source.git", "in a binary build");
  const jenkins = strategy.jenkinsPipelineStrategy;
  if (jenkins && !jenkins.jenkinsfile && !git) context.required("source.git", "unless the strategy has a jenkinsfile");
  if (!usesDocker(strategy)) return;
  if (!jenkins && !git && !hasBinary && dockerfile == null && !images)
    context.error("required", "source", "needs one of git, binary, dockerfile, images for a Docker build");
  for (const list of ["secrets", "configMaps"] as const) {
    for (const [index, { destinationDir }] of source?.[list]?.entries() ?? []) {
      if (destinationDir?.startsWith("/"))
        context.invalid(["source", list, index, "destinationDir"], destinationDir, "be relative in a Docker build");
    }
  }
}
