// A build's inputs, as validateCommonSpec in openshift-apiserver checks them against its strategy.
import { cleanPath, duplicate, type Path, parseUrl, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { IBuildSource, IBuildSpec, IImageSource } from "../../generated/types.js";
import { usesDocker } from "./strategy.js";

export function pathNotAbove(folder: string, context: RuleContext, path: Path = ""): void {
  // The server looks only at the first two characters, so it refuses "..data" too.
  if (cleanPath(folder).startsWith("..")) context.invalid(path, folder, 'not start with ".."');
}

export function pathInSource(file: string, context: RuleContext): void {
  if (/^\/|^\.\.(?:\/|$)/.test(cleanPath(file)))
    context.invalid("", file, "be a relative path that stays inside the source");
}

export function plainFileName(name: string, context: RuleContext): void {
  if (!/^\/?(?!\.\.)[^/\\]+$/.test(cleanPath(name))) context.invalid("", name, "be the name of a file, with no folder");
}

export function mountDestination(folder: string, context: RuleContext): void {
  if (!/^\/[^:]*$/.test(folder)) context.invalid("", folder, 'be an absolute path with no ":"');
}

/** Anything that has no scheme passes, as an scp-style address or a local path. */
export function gitUrl(address: string, context: RuleContext): void {
  if (!/^[A-Za-z][A-Za-z\d+.-]*:\/\//.test(address)) return;
  if (!parseUrl(address, "reference") || /^file:\/\/[^/]/.test(address))
    context.invalid("", address, "be a URL that git can clone");
}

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
