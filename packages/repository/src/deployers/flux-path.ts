// Finds the folder that a Flux Kustomization applies. Its path starts at the top of a source, which may be this
// repository, a folder of it that was packed as an artifact, or something else altogether.
import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, posix, resolve } from "node:path";
import type { FluxObjects, WrittenObject } from "./flux-objects.js";
import { textAt, valuesAt } from "./loose-data.js";

/** From the top of the repository down to the file's folder. With no git, the top is the working folder. */
export function foldersAbove(file: string): string[] {
  const folders: string[] = [];
  for (let folder = dirname(file); folder !== folders[0]; folder = dirname(folder)) {
    folders.unshift(folder);
    if (existsSync(join(folder, ".git"))) return folders;
  }
  return folders.slice(Math.max(1, folders.indexOf(resolve(""))));
}

/** An ArtifactGenerator copies folders of a source into an artifact, so a path in the artifact is traced back. */
function pathBeforeCopying(path: string, artifactName: string, objects: FluxObjects, clusterFile: string): string {
  const artifactIn = (generator: unknown): unknown =>
    valuesAt(generator, "spec.artifacts.*").find(({ value }) => textAt(value, "name") === artifactName)?.value;
  const generator = objects.nearest("ArtifactGenerator", (value) => !!artifactIn(value), clusterFile);
  for (const { value: copy } of valuesAt(artifactIn(generator), "copy.*").reverse()) {
    const [from = "", to = ""] = ["from", "to"].map((key) => textAt(copy, key).replace(/^@[^/]*\/?/, ""));
    // Without a pattern, the folder itself is copied, as cp would.
    const candidates = from.includes("*") ? [to] : [posix.join(to, posix.basename(from)), to];
    const rest = candidates
      .map((folder) => posix.relative(`/${folder}`, `/${path}`))
      .find((each) => !each.startsWith(".."));
    if (rest !== undefined) return posix.join(from.replace(/\*.*/, ""), rest);
  }
  return path;
}

/** Undefined if the folder is not in this repository. `clusterFile` defines the first root on the way to this one. */
export function fluxFolder(
  { value, file }: WrittenObject,
  objects: FluxObjects,
  clusterFile: string,
): string | undefined {
  const [kind, name] = [textAt(value, "spec.sourceRef.kind"), textAt(value, "spec.sourceRef.name")];
  const written = posix.join("/", textAt(value, "spec.path")).slice(1);
  const path = kind === "ExternalArtifact" ? pathBeforeCopying(written, name, objects, clusterFile) : written;
  const tops = foldersAbove(file);
  // A path as short as ./deploy may well exist here by chance, so its source must be known to be this repository.
  if (path.split("/").filter(Boolean).length < 2 && name !== "flux-system") {
    const urls = objects
      .ofKind(kind)
      .flatMap((source) => (textAt(source.value, "metadata.name") === name ? textAt(source.value, "spec.url") : []));
    const isHere = (url: string): boolean => tops.some((top) => basename(top) === posix.basename(url, ".git"));
    if (urls.length > 0 ? !urls.some(isHere) : path === "") return undefined;
  }
  return tops
    .map((top) => resolve(top, path))
    .find((folder) => statSync(folder, { bigint: true, throwIfNoEntry: false })?.isDirectory());
}
