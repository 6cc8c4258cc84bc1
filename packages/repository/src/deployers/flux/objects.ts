// The Flux objects, ConfigMaps and Secrets among the inputs, which Flux Kustomizations refer to by name.
import { basename, posix, resolve, sep } from "node:path";
import { addTo, mapAt, matchesAt, textAt } from "@kubekinds/cluster/internal";
import { type Fields, valueAt } from "@kubekinds/runtime/internal";
import { realPath } from "../../files/repository.js";
import type { Declaration, Output } from "../deployer.js";
import type { SourceFiles } from "../source-files.js";

interface WrittenObject {
  value: unknown;
  /** The file that it is written in. */
  file: string;
}

const SOURCE_OR_SETTINGS = /\.fluxcd\.io\/|\b(?:ConfigMap|Secret)\b/;

export const nameOf = (object: unknown): string | undefined => textAt(object, "metadata", "name");

const tableOf = (holder: unknown): Fields => ({ ...mapAt(holder, "data"), ...mapAt(holder, "stringData") });

function commonDepth(a: string, b: string): number {
  const parts = b.split(sep);
  return a.split(sep).findIndex((part, index) => part !== parts[index] || index === parts.length - 1);
}

export class FluxObjects {
  readonly #byKind: Map<string, WrittenObject[]> = new Map();
  /** The names that any Kustomization of the repository takes from a ConfigMap or a Secret. */
  readonly #variableNames: Set<string>;

  constructor(sources: SourceFiles) {
    const texts = sources.given.map((file) => ({ file, text: sources.input(file).text }));
    const hasFlux = texts.some(({ text }) => text.includes("kustomize.toolkit.fluxcd.io/"));
    for (const { file } of texts.filter(({ text }) => hasFlux && SOURCE_OR_SETTINGS.test(text))) {
      for (const manifest of sources.manifests(file))
        addTo(this.#byKind, manifest.reference.kind ?? "", { value: manifest.read(), file });
    }
    const references = this.ofKind("Kustomization").flatMap(({ value }) =>
      matchesAt(value, "spec.postBuild.substituteFrom.*"),
    );
    const used = new Set(references.map(({ value }) => `${textAt(value, "kind")} ${textAt(value, "name")}`));
    const holders = ["ConfigMap", "Secret"].flatMap((kind) =>
      this.ofKind(kind).filter(({ value }) => used.has(`${kind} ${nameOf(value)}`)),
    );
    this.#variableNames = new Set(holders.flatMap(({ value }) => Object.keys(tableOf(value))));
  }

  ofKind(kind: string): readonly WrittenObject[] {
    return this.#byKind.get(kind) ?? [];
  }

  /**
   * A repository has the same names once for each cluster, so the object nearest to the cluster's own folder is taken.
   * Undefined if several are equally near.
   */
  nearest(kind: string, isWanted: (value: unknown) => boolean, entryFile: string): unknown {
    const ranked = this.ofKind(kind)
      .filter(({ value }) => isWanted(value))
      .map(({ value, file }) => ({ value, depth: commonDepth(file, entryFile) }))
      .sort((a, b) => b.depth - a.depth);
    return ranked[0]?.depth === ranked[1]?.depth ? undefined : ranked[0]?.value;
  }

  /** Those of a Kustomization's postBuild. A Secret's values are never read, so that no report can show one. */
  variablesOf(spec: unknown, entryFile: string): Pick<Output, "variables" | "mayBeSet"> {
    if (!valueAt(spec, ["postBuild"])) return {};
    // A value that is encrypted, or that holds a variable itself, is not known here.
    const isKnown = (value: unknown): value is string => typeof value === "string" && !/^ENC\[|\$\{/.test(value);
    const known = new Map<string, string>();
    const hidden = new Set<string>();
    function add(table: Fields, isSecret: boolean): void {
      for (const [name, value] of Object.entries(table)) {
        if (!isSecret && isKnown(value)) {
          known.set(name, value.replaceAll("\n", ""));
          hidden.delete(name);
        } else {
          // What a Secret replaces is still the best value to check with.
          if (!isSecret) known.delete(name);
          hidden.add(name);
        }
      }
    }
    let lacksSource = false;
    for (const { value } of matchesAt(spec, "postBuild.substituteFrom.*")) {
      const kind = textAt(value, "kind") ?? "";
      const holder = this.nearest(kind, (other) => nameOf(other) === textAt(value, "name"), entryFile);
      lacksSource ||= !holder;
      if (kind === "ConfigMap") add(mapAt(holder, "data"), false);
      else add(tableOf(holder), true);
    }
    add(mapAt(spec, "postBuild", "substitute"), false);
    return {
      variables: Object.fromEntries(known),
      mayBeSet: (name) => hidden.has(name) || (lacksSource && !known.has(name)),
    };
  }

  /** The first of the repository's variables that the text uses. */
  findVariable(text: string): string | undefined {
    for (const [, name = ""] of text.matchAll(/(?<!\$)\$\{(\w+)/g)) if (this.#variableNames.has(name)) return name;
  }
}

// Finds the folder that a Flux Kustomization applies. Its path starts at the top of a source, which may be this
// repository, a folder of it that was packed as an artifact, or something else altogether.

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
  { object, file, entryFile }: Declaration,
  objects: FluxObjects,
  sources: SourceFiles,
): { folder?: string | undefined; isHere: boolean } {
  const [kind = "", name = ""] = ["kind", "name"].map((key) => textAt(object, "spec", "sourceRef", key));
  const written = posix.join("/", textAt(object, "spec", "path") ?? "").slice(1);
  const path = kind === "ExternalArtifact" ? pathBeforeCopying(written, name, objects, entryFile) : written;
  const tops = sources.foldersAbove(file);
  const repositoriesOf = (source: string): string[] =>
    objects
      .ofKind(kind)
      .flatMap(({ value }) => (nameOf(value) === source && textAt(value, "spec", "url")) || [])
      .map((url) => posix.basename(url, ".git"));
  const [named, bootstrapped] = [repositoriesOf(name), repositoriesOf("flux-system")];
  const isHere =
    name === "flux-system" || [...tops.map((top) => basename(top)), ...bootstrapped].some((own) => named.includes(own));
  // Flux was bootstrapped from this repository, so its source tells which others are not this one.
  if (!isHere && kind === "GitRepository" && named.length > 0 && bootstrapped.length > 0) return { isHere };
  // A path as short as ./deploy may well exist here by chance, so its source must be known to be this repository.
  if (!isHere && path.split("/").filter(Boolean).length < 2 && (named.length > 0 || path === "")) return { isHere };
  const folder = tops.map((top) => resolve(top, path)).find((candidate) => sources.isFolder(candidate));
  return { folder: folder && realPath(folder), isHere };
}
