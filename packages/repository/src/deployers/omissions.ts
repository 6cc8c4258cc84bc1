// What is checked, although it is not what would be applied.
import { dirname } from "node:path";
import { ensure } from "@kubekinds/cluster/internal";
import { holds } from "../applies/resolve.js";
import type { Omission } from "../documents/input-text.js";
import type { Manifest } from "../documents/manifest.js";
import { lacksOf } from "./flux/ignore-rules.js";
import { hashesIn } from "./kustomize/name-hash.js";
import { deployerOfFile, deployerOfObject } from "./list.js";
import type { SourceFiles } from "./source-files.js";

const FROM_UNKNOWN_VALUE: Omission = {
  reason: "it depends on what is not read here, such as a Secret or a file that git ignores",
  isLoss: true,
};

function holdsStandIn({ input, source }: Manifest): boolean {
  return !!input.standIn && holds(source?.text ?? "", input.standIn);
}

/** For any of these manifests. One that holds a stand-in is left out, and so is one that holds a hash of it. */
export function omissionsAmong(manifests: readonly Manifest[]): (manifest: Manifest) => Omission | undefined {
  const hashes = new Set(manifests.filter(holdsStandIn).flatMap(({ reference }) => hashesIn(reference.name ?? "")));
  const isMadeUp = (manifest: Manifest): boolean =>
    holdsStandIn(manifest) || hashesIn(manifest.source?.text ?? "").some((hash) => hashes.has(hash));
  return (manifest) =>
    manifest.input.omission ?? (manifest.input.standIn && isMadeUp(manifest) ? FROM_UNKNOWN_VALUE : undefined);
}

/** For a root that an object of another's output asks for. */
export function omissionOfChild(manifest: Manifest | undefined): Omission | undefined {
  if (!manifest) return undefined;
  return holdsStandIn(manifest) ? FROM_UNKNOWN_VALUE : manifest.input.sendingOf?.(manifest).omission;
}

/** For a file that no output stands for. `tried` gives, for a file, a root that uses it and was not built. */
export function omissionsOf(
  sources: SourceFiles,
  tried: ReadonlyMap<string, string>,
): (file: string) => Omission | undefined {
  // Flux's kind of the same name is often kept in a kustomization.yaml.
  const isOwner = (file: string): boolean =>
    ["Kustomization", "Chart"].includes(deployerOfFile(sources.input(file))?.file?.kind ?? "") &&
    !sources.manifests(file).some(({ reference }) => deployerOfObject(reference));
  const owners = new Map(sources.given.filter(isOwner).map((file) => [dirname(file), file]));

  const lacks = new Map<string, ReturnType<typeof lacksOf>>();

  function ownerOf(path: string): string | undefined {
    return path === dirname(path) ? undefined : (owners.get(dirname(path)) ?? ownerOf(dirname(path)));
  }

  return (file) => {
    if (tried.has(file)) return { reason: `${tried.get(file)} was not built`, isLoss: true };
    // A file that is named is printed, as kubectl would apply it.
    if (!sources.input(file).discovered) return undefined;
    const top = sources.topOf(file);
    // Flux's default exclusions say nothing of a repository that it does not deploy.
    if (sources.isIgnored(file, ".sourceignore") && ensure(lacks, top, () => lacksOf(top, undefined, sources))(file))
      return { reason: "a .sourceignore lists it", isLoss: false };
    const owner = ownerOf(file);
    if (!owner) return undefined;
    return { reason: `it lies below ${sources.nameOf(owner)}, and no root applies it`, isLoss: false };
  };
}
