// Finds the folder that a Flux Kustomization applies. Its path starts at the top of a source, which may be this
// repository, a folder of it that was packed as an artifact, or something else altogether.
import { basename, posix, resolve } from "node:path";
import { matchesAt, textAt } from "@kubekinds/cluster/internal";
import { realPath } from "../../files/repository.js";
import type { Request } from "../deployer.js";
import type { SourceFiles } from "../source-files.js";
import { type FluxObjects, nameOf } from "./objects.js";

/** An ArtifactGenerator copies folders of a source into an artifact, so a path in the artifact is traced back. */
function pathBeforeCopying(path: string, artifactName: string, objects: FluxObjects, entryFile: string): string {
  const artifactIn = (generator: unknown): unknown =>
    matchesAt(generator, "spec.artifacts.*").find(({ value }) => textAt(value, "name") === artifactName)?.value;
  const generator = objects.nearest("ArtifactGenerator", (value) => !!artifactIn(value), entryFile);
  for (const { value: copy } of matchesAt(artifactIn(generator), "copy.*").reverse()) {
    const [from = "", to = ""] = ["from", "to"].map((key) => textAt(copy, key)?.replace(/^@[^/]*\/?/, ""));
    // Without a pattern, the folder itself is copied, as cp would.
    const candidates = from.includes("*") ? [to] : [posix.join(to, posix.basename(from)), to];
    const rest = candidates
      .map((folder) => posix.relative(`/${folder}`, `/${path}`))
      .find((each) => !each.startsWith(".."));
    if (rest !== undefined) return posix.join(from.replace(/\*.*/, ""), rest);
  }
  return path;
}

/** `isHere`: the source is known to be this repository. `folder` is undefined if the path is not found in it. */
export function fluxFolder(
  { object, file, entryFile }: Request,
  objects: FluxObjects,
  sources: SourceFiles,
): { folder?: string | undefined; isHere: boolean } {
  const [kind = "", name = ""] = ["kind", "name"].map((key) => textAt(object, "spec", "sourceRef", key));
  const written = posix.join("/", textAt(object, "spec", "path") ?? "").slice(1);
  const path = kind === "ExternalArtifact" ? pathBeforeCopying(written, name, objects, entryFile) : written;
  const tops = sources.foldersAbove(file);
  const urls = objects
    .ofKind(kind)
    .flatMap(({ value }) => (nameOf(value) === name && textAt(value, "spec", "url")) || []);
  const isNamedLike = (url: string): boolean => tops.some((top) => basename(top) === posix.basename(url, ".git"));
  const isHere = name === "flux-system" || urls.some(isNamedLike);
  // A path as short as ./deploy may well exist here by chance, so its source must be known to be this repository.
  if (!isHere && path.split("/").filter(Boolean).length < 2 && (urls.length > 0 || path === "")) return { isHere };
  const folder = tops.map((top) => resolve(top, path)).find((candidate) => sources.isFolder(candidate));
  return { folder: folder && realPath(folder), isHere };
}
